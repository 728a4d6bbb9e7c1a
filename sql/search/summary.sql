-- One row per attacked group with a candidate: its best scores, and where its true pair stands.
-- Ties are judged against the best score or the true one, so they never chain.
-- `better` and `alike` count the candidates that beat and that tie with the true pair (itself included).
-- They are NULL when it is no candidate or lies too deep. `with_spread` is for a list of all the candidates.
WITH near AS MATERIALIZED (
    {{ near | indent(4) }}
),

tallies AS (
    SELECT
        probe,
        {% if with_spread %}
        sum(n::DOUBLE) AS n_listed,
        sum(n * score) / n_listed AS mean,
        {% endif %}
        min(score, 2) AS lowest,
        arg_min_null(candidate, score) AS leader,
        arg_min(n, score) AS n_leading,
        any_value(true_score) AS truth,
        any_value(reach) AS searched,
        sum(n * (score < tie_low(true_score, {{ ties }}))::DOUBLE) AS n_better,
        sum(n * (score <= tie_high(true_score, {{ ties }}))::DOUBLE) AS n_not_worse
    FROM near
    GROUP BY probe
),

tops AS MATERIALIZED (
    SELECT
        * EXCLUDE (lowest),
        lowest[1] AS best,
        lowest[2] AS runner_up,
        tie_high(best, {{ ties }}) AS best_high
    FROM tallies
),

{% if with_spread %}
spread AS (
    SELECT
        near.probe,
        sum(near.n * (near.score - tops.mean) * (near.score - tops.mean)) AS squares
    FROM near
    INNER JOIN tops ON near.probe = tops.probe
    GROUP BY near.probe
),
{% endif %}

shared_leads AS (
    SELECT
        near.probe,
        sum(near.n) AS n_tied
    FROM near
    INNER JOIN tops ON near.probe = tops.probe
    WHERE tops.runner_up <= tops.best_high AND near.score <= tops.best_high
    GROUP BY near.probe
)

SELECT
    tops.probe,
    {% if with_spread %}
    tops.n_listed::BIGINT AS n_candidates,
    if(tops.n_listed > 1, sqrt(spread.squares / (tops.n_listed - 1)), 0) AS sd,
    {% endif %}
    tops.best,
    coalesce(shared_leads.n_tied::BIGINT, tops.n_leading) AS n_best,
    if(n_best > 1, tops.best, tops.runner_up) AS second_best,
    if(shared_leads.n_tied IS NULL, tops.leader, NULL) AS sole_leader,
    tops.truth IS NOT NULL AS has_truth,
    CASE
        WHEN
            tie_high(tops.truth, {{ ties }}) <= tops.searched
            AND ({{ complete | literal }} OR tops.n_better < {{ depth }})
            THEN tops.n_better::BIGINT
    END AS better,
    tops.n_not_worse::BIGINT - better AS alike
FROM tops
LEFT JOIN shared_leads ON tops.probe = shared_leads.probe
{% if with_spread %}
INNER JOIN spread ON tops.probe = spread.probe
{% endif %}
