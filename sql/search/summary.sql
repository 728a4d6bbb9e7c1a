-- One row per attacked group with a candidate: its best scores, and where its true pair stands.
-- Ties are judged against the best score or the true one, so they never chain.
-- `better` and `alike` count the candidates that beat and that tie with the true pair (itself included).
-- They are NULL when it is no candidate or lies too deep. `sd` covers only the listed candidates.
WITH near AS MATERIALIZED (
    {{ near | indent(4) }}
),

tops AS (
    SELECT
        probe,
        min(score) AS best,
        sum(n)::BIGINT AS n_listed,
        sum(n * score) / sum(n) AS mean
    FROM near
    GROUP BY probe
),

judged AS (
    SELECT
        near.*,
        tops.* EXCLUDE (probe),
        tied(near.score, tops.best, {{ ties }}) AS is_best,
        tied(near.score, near.true_score, {{ ties }}) AS ties_truth
    FROM near
    INNER JOIN tops ON near.probe = tops.probe
),

counted AS (
    SELECT
        probe,
        min(best) AS best,
        min(true_score) AS true_score,
        min(reach) AS reach,
        min(n_listed) AS n_listed,
        min(if(is_best, NULL, score)) AS runner_up,
        sum(if(is_best, n, 0))::BIGINT AS n_best,
        min(if(is_best, coalesce(candidate, -1), NULL)) AS leader,
        max(if(is_best, candidate, NULL)) AS last_leader,
        sum(if(score < true_score AND NOT ties_truth, n, 0))::BIGINT AS n_better,
        sum(if(ties_truth, n, 0))::BIGINT AS n_tied,
        sum(n * (score - mean) * (score - mean)) AS squares
    FROM judged
    GROUP BY probe
)

SELECT
    probe,
    n_listed,
    best,
    if(n_best > 1, best, runner_up) AS second_best,
    n_best,
    if(leader = last_leader, leader, NULL) AS sole_leader,
    if(n_listed > 1, sqrt(squares / (n_listed - 1)), 0) AS sd,
    true_score IS NOT NULL AS has_truth,
    CASE
        WHEN true_score IS NULL OR true_score + slack(true_score, {{ ties }}) > reach THEN NULL
        WHEN {{ complete | literal }} OR n_better < {{ depth }} THEN n_better
    END AS better,
    if(better IS NULL, NULL, n_tied) AS alike
FROM counted
