-- One row per record whose list has an item: its quantiles, linearly interpolated, and whether any item is no number.
WITH items AS (
    SELECT
        record,
        unnest({{ items }}) AS item
    FROM {{ records }}
),

numbers AS (
    SELECT
        record,
        try_cast(replace(item, {{ decimal | literal }}, '.') AS DOUBLE) AS x
    FROM items
)

SELECT
    record,
    quantile_cont(x, {{ levels | literal }}) AS quantiles,
    NOT bool_and(coalesce(isfinite(x), FALSE)) AS is_wordy
FROM numbers
GROUP BY record
