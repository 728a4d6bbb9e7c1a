-- A row is a number of columns, with the number of records that it takes that many, and no fewer, to single out.
SELECT
    n_columns,
    count(*) AS n_records
FROM {{ scores }}
GROUP BY n_columns
ORDER BY n_columns
