-- One row per attacked record and each of its `depth` best candidates. Whatever ties with the last of them stays.
WITH near AS (
    {{ near | indent(4) }}
),

ranked AS (
    SELECT
        near.*,
        sum(near.n) OVER (PARTITION BY near.probe ORDER BY near.score, near.candidate) - near.n AS n_before
    FROM near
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
