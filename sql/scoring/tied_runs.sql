-- One row per run of tied scores: its ends, its number of pairs, and its `level`, (average rank - 1) / (pairs - 1).
-- `cut` lies just below the run. `ends` are scores that a sample of the pairs may lack.
WITH scores AS NOT MATERIALIZED (
    SELECT
        score,
        n
    FROM {{ counts }}
    {% for score in ends %}
    UNION ALL
    SELECT
        {{ score | literal }} AS score,
        1 AS n
    {% endfor %}
),

totals AS (
    SELECT
        max(score) AS highest,
        sum(n)::BIGINT AS n_pairs
    FROM scores
),

-- Sorted once. The windows below follow that order as the rows stream by.
sorted AS (
    SELECT * FROM scores
    ORDER BY score
),

marked AS (
    SELECT
        score,
        lag(score) OVER () AS previous,
        sum(n) OVER (ROWS UNBOUNDED PRECEDING)::BIGINT - n AS n_below -- noqa: PRS, CP02
    FROM sorted
),

runs AS (
    SELECT
        score AS lowest,
        n_below,
        lead(previous) OVER () AS last_score,
        lead(n_below) OVER () AS n_through
    FROM marked
    WHERE NOT coalesce(tied(score, previous, {{ ties }}), FALSE)
)

SELECT
    runs.lowest,
    coalesce(runs.last_score, totals.highest) AS highest,
    runs.lowest - slack(runs.lowest, {{ ties }}) / 2 AS cut,
    coalesce(runs.n_through, totals.n_pairs) - runs.n_below AS n,
    (runs.n_below + (n - 1) / 2) / (totals.n_pairs - 1) AS level
FROM runs
CROSS JOIN totals
