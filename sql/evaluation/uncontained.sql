-- One row: how many ANON records' regions contain no RAW record.
SELECT count(*) AS n
FROM {{ contained }}
WHERE n_contained = 0
