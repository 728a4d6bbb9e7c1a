-- A row is a k and a size of anonymity set. `people` is how many people's worth of subsets have that size: each
-- person weighs 1 in all. `is_short` marks people with fewer than k points, who are known in full.
WITH tally AS (
    SELECT
        trace_length,
        n_known,
        set_size,
        count(*) AS n_found
    FROM {{ subsets }}
    GROUP BY trace_length, n_known, set_size
),

-- Whole numbers add up the same in any order.
totals AS (
    SELECT
        plan.k,
        plan.n_known < plan.k AS is_short,
        tally.set_size,
        plan.n_subsets,
        sum(tally.n_found) AS n_found
    FROM tally
    INNER JOIN {{ plan }} AS plan ON tally.trace_length = plan.trace_length AND tally.n_known = plan.n_known
    GROUP BY plan.k, is_short, tally.set_size, plan.n_subsets
)

SELECT
    k,
    is_short,
    set_size,
    n_found / n_subsets AS people
FROM totals
ORDER BY k, is_short, set_size, n_subsets
