-- A few rows per probe that stand for one part of its candidates: one per score within the goal's reach, or per
-- candidate if they are wanted by name. A complete search adds up to three for all the rest, at the least of their
-- scores: those that beat the true pair, that tie with it and that do not. `squares` are taken about the part's `mean`.
WITH near AS MATERIALIZED (
    {{ near | indent(4) }}
),

bests AS (
    SELECT
        probe,
        min(true_score) AS true_score,
        min(reach) AS searched,
        min(score, {{ n_lowest }}) AS lowest,
        sum(n * score) / sum(n) AS mean
    FROM near
    GROUP BY probe
),

reaches AS (
    SELECT
        probe,
        mean,
        least(searched, {{ reach }}) AS reach
    FROM bests
),

judged AS (
    SELECT
        near.* EXCLUDE (reach),
        reaches.reach,
        reaches.mean,
        CASE
            WHEN near.score <= reaches.reach THEN 0
            WHEN tied(near.score, near.true_score, {{ ties }}) THEN 2
            WHEN near.score < near.true_score THEN 1
            ELSE 3
        END AS standing
    FROM near
    INNER JOIN reaches ON near.probe = reaches.probe
)

SELECT
    probe,
    {{ number }} AS part,
    min(true_score) AS true_score,
    min(reach) AS reach,
    if(count(*) = 1, min(candidate), NULL) AS candidate,
    sum(n)::BIGINT AS n,
    min(score) AS score,
    min(mean) AS mean,
    sum(n * (score - mean) * (score - mean)) AS squares
FROM judged
WHERE standing = 0 OR {{ complete | literal }}
GROUP BY probe, standing, if(standing = 0, judged.score, NULL), if({{ named | literal }}, judged.candidate, NULL)
