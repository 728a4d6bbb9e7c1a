-- One row per distinct text of a column, NULL included. `comparable` equals the other side's where they mean the same.
WITH written AS (
    SELECT
        {{ column.text }} AS text,
        {{ value }} AS comparable
    FROM {{ records }}
)

SELECT
    (row_number() OVER (ORDER BY text) - 1)::INTEGER AS label,
    text,
    min(comparable) AS comparable,
    count(*) AS n
FROM written
GROUP BY text
