-- One row per distinct value of either side, NULL aside, with the number of records that have it.
WITH sides AS (
    SELECT
        {{ raw_value }} AS value,
        TRUE AS is_raw
    FROM {{ raw }}
    UNION ALL
    SELECT
        {{ anon_value }} AS value,
        FALSE AS is_raw
    FROM {{ anon }}
)

SELECT
    (row_number() OVER (ORDER BY value) - 1)::INTEGER AS code,
    value,
    count(*) FILTER (is_raw) AS n_raw,
    count(*) FILTER (NOT is_raw) AS n_anon
FROM sides
WHERE value IS NOT NULL
GROUP BY value
ORDER BY code
