-- A row is a sensitive value, with the number of records that hold it. NULL has no row.
SELECT
    secret,
    sum(n)::BIGINT AS n_value
FROM {{ cells }}
WHERE secret IS NOT NULL
GROUP BY secret
