-- As records.sql, for a table with many rows per id: one row per distinct id.
WITH identified AS (
    SELECT DISTINCT
        {{ id }} AS id,
        {{ label }} AS label
    FROM {{ rows }}
)

SELECT
    (row_number() OVER (ORDER BY id) - 1)::INTEGER AS record,
    id,
    label
FROM identified
ORDER BY record
