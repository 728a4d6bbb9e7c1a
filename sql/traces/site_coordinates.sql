-- A row is a site of the events, with its coordinates. They are NULL when the lookup table has none for it, and
-- `n_positions` is above 1 when it has several.
WITH labels AS (
    SELECT DISTINCT
        {{ site }} AS site,
        {{ label }} AS place
    FROM {{ events }}
),

positions AS (
    SELECT DISTINCT
        {{ lookup_label }} AS place,
        {{ latitude }} AS latitude,
        {{ longitude }} AS longitude
    FROM {{ lookup }}
)

SELECT
    labels.site,
    min(positions.latitude) AS latitude,
    min(positions.longitude) AS longitude,
    count(positions.place) AS n_positions
FROM labels
LEFT JOIN positions ON labels.place = positions.place AND positions.latitude + positions.longitude IS NOT NULL
GROUP BY labels.site
