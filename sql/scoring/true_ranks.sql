-- One row per slice: sums over its attacked records whose true pair is a candidate, for the rank test.
-- Tied candidates share their average rank, and runs of ties lower the variance of the ranks.
WITH sorted AS (
    SELECT
        probe,
        score,
        min(true_score) AS true_score,
        min(n_attacked) AS n_attacked,
        sum(n)::DOUBLE AS n
    FROM ({{ pairs }})
    WHERE true_score IS NOT NULL
    GROUP BY probe, score
    ORDER BY probe, score
),

marked AS (
    SELECT
        *,
        tied(score, true_score, {{ ties }}) AS ties_truth,
        lag(score) OVER () AS previous
    FROM sorted
),

numbered AS (
    SELECT
        *,
        sum(if(tied(score, previous, {{ ties }}), 0, 1)) OVER (ROWS UNBOUNDED PRECEDING) AS run -- noqa: PRS, CP02
    FROM marked
),

runs AS (
    SELECT
        probe,
        min(n_attacked) AS n_attacked,
        sum(n) AS size,
        sum(CASE WHEN ties_truth THEN n / 2 WHEN score < true_score THEN n ELSE 0 END) AS ahead
    FROM numbered
    GROUP BY probe, run
),

standings AS (
    SELECT
        min(n_attacked) AS n_attacked,
        sum(size) AS n,
        sum(ahead) + 0.5 AS true_rank,
        sum(size * size * size) AS cubes
    FROM runs
    GROUP BY probe
)

SELECT
    {{ number }} AS slice,
    sum(n_attacked) AS n_records,
    sum(n_attacked * ((n + 1) / 2 - true_rank)) AS gain,
    sum(n_attacked * (n * n * n - cubes) / (12 * n)) AS variance,
    sum(n_attacked * true_rank / n) AS rank_pct,
    sum(n_attacked * (true_rank - 1) / greatest(n - 1, 1)) AS share_ahead
FROM standings
