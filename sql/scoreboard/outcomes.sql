-- One row per attacked person with a candidate: what Scoreboard-RH makes of all their scores, of which lower is closer.
-- With `left_out` 1, their own record is no candidate. Ties are judged as in sql/search/summary.sql.
WITH near AS MATERIALIZED (
    {{ near | indent(4) }}
),

-- Several rows can have the true score, and only one candidate leaves.
candidates AS MATERIALIZED (
    SELECT
        probe,
        true_score,
        score,
        n AS n_left
    FROM near
    WHERE score <> true_score
    UNION ALL
    SELECT
        probe,
        true_score,
        true_score AS score,
        sum(n)::BIGINT - {{ left_out }} AS n_left
    FROM near
    WHERE score = true_score
    GROUP BY probe, true_score
    HAVING n_left > 0
),

tops AS (
    SELECT
        probe,
        min(score) AS best,
        sum(n_left)::BIGINT AS n_candidates,
        sum(n_left * score) / sum(n_left) AS mean
    FROM candidates
    GROUP BY probe
),

standings AS MATERIALIZED (
    SELECT
        probe,
        min(best) AS best,
        min(true_score) AS true_score,
        min(n_candidates) AS n_candidates,
        sum(if(tied(score, best, {{ ties }}), n_left, 0))::BIGINT AS n_best,
        min(if(tied(score, best, {{ ties }}), NULL, score)) - min(best) AS margin,
        if(margin IS NULL, 'Infinity', sqrt(sum(n_left * (score - mean) ** 2) / (min(n_candidates) - 1))) AS sd
    FROM candidates
    INNER JOIN tops USING (probe) -- noqa: ST07
    GROUP BY probe
),

-- Scores are taken from the best, so that no power overflows. When all tie, each counts 1.
masses AS (
    SELECT
        probe,
        sum(n_left * exp((best - score) / sd)) AS mass
    FROM candidates
    INNER JOIN standings USING (probe) -- noqa: ST07
    GROUP BY probe
)

SELECT
    probe,
    CASE WHEN n_candidates = 1 THEN 'Infinity'::DOUBLE WHEN n_best > 1 THEN 0 ELSE margin / sd END AS eccentricity,
    if(tied(true_score, best, {{ ties }}), 1 / n_best, 0) AS risk,
    (ln(mass) + (true_score - best) / sd) / ln(2) AS bits_left
FROM standings
INNER JOIN masses USING (probe) -- noqa: ST07
