-- One row: how a column's distinct values fare when read day first and month first. Missing values are left out.
WITH texts AS (
    SELECT DISTINCT {{ text }} AS text FROM {{ table }}
),

pieces AS (
    SELECT
        text,
        {{ pieces }} AS parts
    FROM texts
    WHERE NOT {{ is_token }}
),

readings AS (
    SELECT
        parts,
        {{ day_first }} AS day_first,
        CASE WHEN regexp_matches(parts.day, '^\d\d?[-/]\d') THEN {{ month_first }} ELSE day_first END AS month_first,
        CASE
            WHEN NOT regexp_matches(parts.day, '\d{4}') THEN year(coalesce(day_first, month_first))
        END AS short_year
    FROM pieces
)

SELECT
    count(*) AS n_values,
    count(day_first) AS n_day_first,
    count(month_first) AS n_month_first,
    coalesce(bool_or(day_first IS DISTINCT FROM month_first), FALSE) AS order_matters,
    max(short_year) >= 2027 AND min(short_year) <= 1932 AS century_matters,
    bool_or(parts.zone <> '') AS some_offsets,
    coalesce(bool_and(parts.zone <> '') FILTER (parts.hour <> ''), FALSE) AS all_offsets
FROM readings
