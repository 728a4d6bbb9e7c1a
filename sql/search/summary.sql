-- One row per attacked group with a candidate: its best scores, and where its true pair stands.
-- Ties are judged against the best score or the true one, so they never chain.
-- `better` and `alike` count the candidates that beat and that tie with the true pair (itself included).
-- They are NULL when it is no candidate or lies too deep. `with_spread` is for a list of all the candidates.
WITH near AS MATERIALIZED (
    {{ near | indent(4) }}
),

tops AS MATERIALIZED (
    SELECT
        probe,
        {% if with_spread %}
        sum(n::DOUBLE) AS n_listed,
        sum(n * score) / n_listed AS mean,
        {% endif %}
        min(score) AS best,
        any_value(true_score) AS truth,
        any_value(reach) AS searched,
        tie_high(best, {{ ties }}) AS best_high,
        tie_low(truth, {{ ties }}) AS truth_low,
        tie_high(truth, {{ ties }}) AS truth_high
    FROM near
    GROUP BY probe
),

standings AS (
    SELECT
        near.probe,
        {% if with_spread %}
        sum(near.n * (near.score - tops.mean) * (near.score - tops.mean)) AS squares,
        {% endif %}
        min(if(near.score > tops.best_high, near.score, NULL)) AS runner_up,
        sum(near.n * (near.score < tops.truth_low)::DOUBLE) AS n_better,
        sum(near.n * (near.score <= tops.truth_high)::DOUBLE) AS n_not_worse
    FROM near
    INNER JOIN tops ON near.probe = tops.probe
    GROUP BY near.probe
),

leaders AS (
    SELECT
        near.probe,
        sum(near.n)::BIGINT AS n_best,
        if(min(coalesce(near.candidate, -1)) = max(near.candidate), max(near.candidate), NULL) AS sole_leader
    FROM near
    INNER JOIN tops ON near.probe = tops.probe AND near.score <= tops.best_high
    GROUP BY near.probe
)

SELECT
    tops.probe,
    {% if with_spread %}
    tops.n_listed::BIGINT AS n_candidates,
    if(tops.n_listed > 1, sqrt(standings.squares / (tops.n_listed - 1)), 0) AS sd,
    {% endif %}
    tops.best,
    if(leaders.n_best > 1, tops.best, standings.runner_up) AS second_best,
    leaders.n_best,
    leaders.sole_leader,
    tops.truth IS NOT NULL AS has_truth,
    CASE
        WHEN tops.truth_high <= tops.searched AND ({{ complete | literal }} OR standings.n_better < {{ depth }})
            THEN standings.n_better::BIGINT
    END AS better,
    standings.n_not_worse::BIGINT - better AS alike
FROM tops
INNER JOIN standings ON tops.probe = standings.probe
LEFT JOIN leaders ON tops.probe = leaders.probe
