-- One row per attacked record and each of its `length` best groups of equal candidates. Lower scores are closer.
-- A group holds `n` candidates, the first of which are in `members`. The cut may fall inside a tie.
WITH best AS MATERIALIZED (
    SELECT
        probe,
        unnest(arg_min(candidate, score, {{ length }})) AS candidate,
        unnest(min(score, {{ length }})) AS score
    FROM (
        {{ near | indent(8) }}
    )
    GROUP BY probe
),

candidates AS (
    SELECT
        leader,
        count(*) AS n,
        min(record, {{ length }}) AS members
    FROM {{ pool_members }}
    WHERE leader IN (SELECT best.candidate FROM best)
    GROUP BY leader
),

attacked AS (
    SELECT
        own.record,
        own.leader,
        partners.leader AS true_candidate
    FROM {{ probe_members }} AS own
    LEFT JOIN {{ truth }} AS truth ON own.record = truth.anon_record
    LEFT JOIN {{ pool_members }} AS partners ON truth.raw_record = partners.record
    WHERE own.leader IN (SELECT best.probe FROM best)
)

SELECT
    attacked.record,
    best.score,
    candidates.n,
    candidates.members,
    coalesce(best.candidate = attacked.true_candidate, FALSE) AS is_true
FROM best
INNER JOIN attacked ON best.probe = attacked.leader
INNER JOIN candidates ON best.candidate = candidates.leader
