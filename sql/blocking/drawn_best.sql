-- One row per attacked record and each of exactly `depth` best candidates, or all if it has fewer.
-- Those tied with the last stand in a ring in a drawn order. Each record takes what it lacks from a drawn place on it.
WITH near AS (
    {{ near | indent(4) }}
),

ranked AS (
    SELECT
        near.*,
        sum(near.n) OVER (PARTITION BY near.probe ORDER BY near.score, near.candidate) - near.n AS n_before
    FROM near
),

cuts AS MATERIALIZED (
    SELECT
        *,
        max(score) FILTER (n_before < {{ depth }}) OVER (PARTITION BY probe) AS cut,
        tied(score, cut, {{ ties }}) AS at_cut
    FROM ranked
),

ring AS (
    SELECT
        *,
        sum(n) OVER (PARTITION BY probe ORDER BY draw(draw({{ seed }}, probe), candidate)) - n AS first_ticket
    FROM cuts
    WHERE at_cut
),

needs AS (
    SELECT
        probe,
        sum(n)::BIGINT AS n_tied,
        least({{ depth }} - min(n_before), n_tied)::BIGINT AS n_needed
    FROM cuts
    WHERE at_cut
    GROUP BY probe
),

draws AS (
    SELECT
        members.record,
        needs.probe,
        -- Not the matchers' draw, or a true pair that was kept would also tend to be the one that they pick.
        floor(uniform(draw(1, {{ seed }}), members.record) * needs.n_tied)::BIGINT AS place,
        (place + unnest(range(needs.n_needed))) % needs.n_tied AS ticket
    FROM needs
    INNER JOIN {{ probe_members }} AS members ON needs.probe = members.leader
)

SELECT
    draws.record AS {{ per }}_record,
    pool.record AS {{ other }}_record,
    ring.score AS distance
FROM draws
ASOF INNER JOIN ring ON draws.probe = ring.probe AND draws.ticket >= ring.first_ticket
INNER JOIN {{ pool_members }} AS pool ON ring.candidate = pool.leader AND draws.ticket - ring.first_ticket = pool.seat
UNION ALL
SELECT
    attacked.record AS {{ per }}_record,
    pool.record AS {{ other }}_record,
    cuts.score AS distance
FROM cuts
INNER JOIN {{ probe_members }} AS attacked ON cuts.probe = attacked.leader
INNER JOIN {{ pool_members }} AS pool ON cuts.candidate = pool.leader
WHERE cuts.score < cuts.cut AND NOT cuts.at_cut
