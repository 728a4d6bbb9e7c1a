-- A row is a subset of the columns, as bits, with the number of records for which it is a minimal unique.
SELECT
    subset,
    count(*) AS n_records
FROM {{ level }}
GROUP BY subset
ORDER BY subset
