-- A score's estimated rank, read off the line between two knots.
SELECT
    {{ cells }}.level
    + {{ cells }}.slope * greatest({{ score }} - {{ cells }}.cut, 0)
    + {{ cells }}.slope_before * least({{ score }} - {{ cells }}.cut, 0)
