-- One row: the smallest size in largest.sql, which no group outside it exceeds.
SELECT min(size) AS size
FROM {{ largest }}
