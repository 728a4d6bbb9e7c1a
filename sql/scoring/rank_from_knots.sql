-- A score's estimated rank, read off the line between two knots.
SELECT
    {{ cells }}.level
    + if({{ score }} >= {{ cells }}.cut, {{ cells }}.slope, {{ cells }}.slope_before) * ({{ score }} - {{ cells }}.cut)
