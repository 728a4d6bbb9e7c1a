-- One row per record and item, in order: the bar of its histogram. An empty list has one bar, of height 0.
WITH counted AS (
    SELECT
        *,
        {{ "greatest(sum(n) OVER (PARTITION BY record), 1)" if shares else "1" }} AS unit
    FROM {{ items }}
)

SELECT
    record AS key,
    item,
    n,
    unit,
    n / unit AS height
FROM counted
ORDER BY record, item
