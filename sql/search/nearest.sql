-- One row per attacked record and each of its `depth` best candidates. Whatever ties with the last of them stays.
WITH near AS MATERIALIZED (
    {{ near | indent(4) }}
),

-- A group holds at least one record, so the best `depth` groups bound the best `depth` records.
bounds AS (
    SELECT
        probe,
        list_max(min(score, {{ depth }})) AS score
    FROM near
    GROUP BY probe
),

ranked AS (
    SELECT
        near.*,
        sum(near.n) OVER (PARTITION BY near.probe ORDER BY near.score, near.candidate) - near.n AS n_before
    FROM near
    INNER JOIN bounds ON near.probe = bounds.probe AND near.score <= bounds.score + slack(bounds.score, {{ ties }})
),

kept AS (
    SELECT
        *,
        max(score) FILTER (n_before < {{ depth }}) OVER (PARTITION BY probe) AS cut
    FROM ranked
)

SELECT
    attacked.record AS {{ per }}_record,
    pool.record AS {{ other }}_record,
    kept.score AS distance
FROM kept
INNER JOIN {{ probe_members }} AS attacked ON kept.probe = attacked.leader
INNER JOIN {{ pool_members }} AS pool ON kept.candidate = pool.leader
WHERE kept.score <= kept.cut OR tied(kept.score, kept.cut, {{ ties }})
