-- One row: the number of distinct points.
WITH visits AS (
    SELECT unnest(points) AS visited
    FROM {{ traces }}
)

SELECT count(DISTINCT visited) AS n_points
FROM visits
