-- A weighted sample of about `size` groups of candidates, in the form of the pool: n is how many each stands for.
-- `pairs` scores a few scouts against them all. Half the strata are spread evenly `along` an order of the candidates,
-- and half by the squared deviation of their mean score, so that an outlier stands for itself alone.
WITH scouted AS (
    SELECT
        candidate,
        min(n) AS n,
        avg(score) AS level
    FROM ({{ pairs }})
    GROUP BY candidate
),

deviations AS (
    SELECT
        *,
        n * (level - sum(n * level) OVER () / sum(n) OVER ()) ** 2 AS squares
    FROM scouted
),

shares AS (
    SELECT
        *,
        (n / sum(n) OVER () + coalesce(squares / nullif(sum(squares) OVER (), 0), n / sum(n) OVER ())) / 2 AS share
    FROM deviations
),

strata AS (
    SELECT
        shares.*,
        sum(share) OVER (ORDER BY {{ along }}, candidate ROWS UNBOUNDED PRECEDING) - share / 2 AS so_far
    FROM shares
    INNER JOIN {{ pool }} AS pool ON shares.candidate = pool.leader
),

chosen AS (
    SELECT
        sum(n)::INTEGER AS n,
        arg_max(candidate, ln(uniform({{ seed }}, candidate)) / n) AS candidate
    FROM strata
    GROUP BY floor({{ size }} * so_far)
)

SELECT pool.* REPLACE (chosen.n AS n, row_number() OVER (ORDER BY pool.leader) - 1 AS place)
FROM {{ pool }} AS pool
INNER JOIN chosen ON pool.leader = chosen.candidate
ORDER BY pool.leader
