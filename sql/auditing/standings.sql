-- One row per attacked record that has a true pair. `better` and `alike` count the candidates that beat it and that tie
-- with it (itself included), and are NULL when it is not shortlisted. `risk` is the chance that one guess finds it.
-- `confidence` is the best candidate's lead, as a share of the second-best distance or in units of a similarity.
-- A record `is_undecided` when its true pair may be in a tie that reaches the first `depth` places and was cut short.
WITH extremes AS (
    SELECT
        record,
        min(score) AS best,
        arg_min(n, score) > 1 AS is_shared,
        min(score, 2)[2] AS second_best,
        max(score) AS worst,
        min(score) FILTER (is_true) AS true_score,
        count(*) >= {{ length }} AS is_cut
    FROM {{ shortlists }}
    WHERE record IN (SELECT truth.anon_record FROM {{ truth }} AS truth)
    GROUP BY record
),

tops AS MATERIALIZED (
    SELECT
        *,
        if(is_shared, best, coalesce(second_best, best)) AS runner_up,
        tie_high(best, {{ ties }}) AS best_high,
        tie_low(true_score, {{ ties }}) AS true_low,
        tie_high(true_score, {{ ties }}) AS true_high,
        tie_low(worst, {{ ties }}) AS worst_low
    FROM extremes
),

counted AS (
    SELECT
        tops.record,
        sum((score < true_low)::INTEGER * n)::BIGINT AS better,
        sum(if(score BETWEEN true_low AND true_high, n, NULL))::BIGINT AS alike,
        sum(if(score >= worst_low, 0, n)) AS n_before_cut
    FROM {{ shortlists }} AS shortlists
    INNER JOIN tops ON shortlists.record = tops.record
    GROUP BY tops.record
)

SELECT
    tops.record,
    better,
    alike,
    if(better = 0, 1 / alike, 0) AS risk,
    CASE
        WHEN runner_up <= best_high THEN 0
        ELSE (runner_up - best) / if({{ is_distance | literal }}, greatest(abs(runner_up), abs(best)), 1)
    END AS confidence,
    is_cut AND n_before_cut < {{ depth }} AND coalesce(true_score >= worst_low, TRUE) AS is_undecided
FROM counted
INNER JOIN tops ON counted.record = tops.record
