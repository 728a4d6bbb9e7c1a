-- One row: the number of distinct points.
SELECT count(DISTINCT point) AS n_points
FROM {{ visits }}
