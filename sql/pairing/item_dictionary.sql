-- One row per distinct item of either side, with the number of records that have it.
WITH sides AS (
    SELECT
        *,
        TRUE AS is_raw
    FROM {{ raw }}
    UNION ALL
    SELECT
        *,
        FALSE AS is_raw
    FROM {{ anon }}
)

SELECT
    (row_number() OVER (ORDER BY value, occurrence) - 1)::INTEGER AS item,
    value,
    occurrence,
    count(*) FILTER (is_raw) AS n_raw,
    count(*) FILTER (NOT is_raw) AS n_anon
FROM sides
GROUP BY value, occurrence
ORDER BY item
