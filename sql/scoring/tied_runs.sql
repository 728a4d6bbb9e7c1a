-- One row per run of tied scores: its ends, its number of pairs, and how many pairs score less.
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
        sum(is_new::INTEGER) OVER (ORDER BY score ROWS UNBOUNDED PRECEDING) AS run
    FROM scores
),

runs AS (
    SELECT
        min(score) AS lowest,
        max(score) AS highest,
        sum(n) AS n
    FROM numbered
    GROUP BY run
)

SELECT
    *,
    sum(n) OVER (ORDER BY lowest ROWS UNBOUNDED PRECEDING) - n AS n_below,
    (SELECT sum(counts.n) FROM {{ counts }} AS counts) AS n_pairs
FROM runs
