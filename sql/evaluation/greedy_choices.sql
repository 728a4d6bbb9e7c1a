-- One row per attacked record: the candidate that it names, drawn evenly from those tied for the best score.
-- The tied candidates hold consecutive tickets, and each record draws one.
WITH near AS (
    {{ near | indent(4) }}
),

leaders AS MATERIALIZED (
    SELECT
        near.probe,
        near.candidate,
        sum(near.n) OVER (PARTITION BY near.probe ORDER BY near.candidate) - near.n AS first_ticket
    FROM near
    INNER JOIN {{ summary }} AS summary ON near.probe = summary.probe
    WHERE tied(near.score, summary.best, {{ ties }})
),

draws AS (
    SELECT
        members.record,
        summary.probe,
        floor(uniform({{ seed }}, members.record) * summary.n_best)::BIGINT AS ticket
    FROM {{ probe_members }} AS members
    INNER JOIN {{ summary }} AS summary ON members.leader = summary.probe
    WHERE summary.probe IN (SELECT leaders.probe FROM leaders)
)

SELECT
    draws.record,
    pool.record AS partner
FROM draws
ASOF INNER JOIN leaders ON draws.probe = leaders.probe AND draws.ticket >= leaders.first_ticket
INNER JOIN {{ pool_members }} AS pool
    ON leaders.candidate = pool.leader AND draws.ticket - leaders.first_ticket = pool.seat
