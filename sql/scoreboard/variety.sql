-- One row: how many combinations of values some of the rows have. It only decides how they are stored.
WITH some_rows AS (
    SELECT * FROM {{ events }}
    LIMIT {{ size }} -- noqa: AM09
)

SELECT count(*) AS n
FROM (SELECT DISTINCT * REPLACE (0 AS "key", 0 AS item) FROM some_rows) AS combinations
