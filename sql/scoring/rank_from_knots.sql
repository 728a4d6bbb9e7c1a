-- A score's normalised rank, read off the line between two knots.
SELECT {{ steps }}.level + {{ steps }}.slope * greatest({{ score }} - {{ steps }}.lowest, 0)
