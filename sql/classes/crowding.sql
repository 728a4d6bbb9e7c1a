-- One row: among the first rows, how many combinations of the keys occur once and how many twice.
WITH first_rows AS (
    SELECT {{ fingerprint }} AS fingerprint
    FROM {{ table }}
    LIMIT {{ n_rows }}
),

combinations AS (
    SELECT count(*) AS n
    FROM first_rows
    GROUP BY fingerprint
)

SELECT
    count(*) FILTER (WHERE n = 1) AS n_once,
    count(*) FILTER (WHERE n = 2) AS n_twice
FROM combinations
