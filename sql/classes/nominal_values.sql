-- A row is a value of a sensitive column of labels. NULL has no row.
-- lone_distance is the t of a class that holds this value alone.
WITH totals AS (
    SELECT
        secret,
        sum(n)::BIGINT AS n_value
    FROM {{ cells }}
    WHERE secret IS NOT NULL
    GROUP BY secret
)

SELECT
    secret,
    n_value,
    1 - n_value / sum(n_value) OVER () AS lone_distance
FROM totals
