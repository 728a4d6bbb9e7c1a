-- One row per run of tied scores: from `start` on, a score has the `level` (average rank - 1) / (pairs - 1).
-- `slope` leads to the next step, for scores that a sample of the pairs did not hold.
WITH scores AS (
    SELECT
        score,
        sum(n) AS n,
        NOT coalesce(tied(score, lag(score) OVER (ORDER BY score), {{ ties }}), FALSE) AS is_new
    FROM {{ counts }}
    GROUP BY score
),

numbered AS (
    SELECT
        *,
        count(*) FILTER (is_new) OVER (ORDER BY score) AS run
    FROM scores
),

runs AS (
    SELECT
        min(score) AS lowest,
        sum(n) AS n
    FROM numbered
    GROUP BY run
),

levels AS (
    SELECT
        lowest,
        if(count(*) OVER () = 1, 0, (sum(n) OVER (ORDER BY lowest) - (n + 1) / 2) / (sum(n) OVER () - 1)) AS level
    FROM runs
)

SELECT
    if(row_number() OVER steps = 1, '-Infinity'::DOUBLE, lowest - slack(lowest, {{ ties }}) / 2) AS start,
    lowest,
    level,
    coalesce((lead(level) OVER steps - level) / (lead(lowest) OVER steps - lowest), 0) AS slope
FROM levels
WINDOW steps AS (ORDER BY lowest)
