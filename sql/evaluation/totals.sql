-- One row: counts and summed chances over the attacked records.
-- Records that stand alike are counted first, so the sums have few terms and a fixed order.
WITH standings AS (
    SELECT
        better,
        alike,
        n_candidates,
        has_truth,
        risk,
        count(*) AS n,
        row_number() OVER (ORDER BY better, alike, n_candidates, has_truth) AS turn
    FROM {{ summary }}
    GROUP BY better, alike, n_candidates, has_truth, risk
)

SELECT
    {% for k in guesses %}
    coalesce(sum(n * least(({{ k }} - better) / alike, 1) ORDER BY turn) FILTER (better < {{ k }}), 0) AS top_{{ k }},
    {% endfor %}
    coalesce(sum(n), 0) AS n_records,
    coalesce(sum(n) FILTER (has_truth), 0) AS n_with_truth,
    coalesce(sum(n) FILTER (risk = 1), 0) AS n_certain,
    coalesce(sum(n * risk ORDER BY turn), 0) AS risk,
    coalesce(sum(n / n_candidates ORDER BY turn) FILTER (has_truth), 0) AS random,
    coalesce(max(n_candidates), 0) AS most_candidates,
    max(risk) AS max_risk
FROM standings
