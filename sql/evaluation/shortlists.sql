-- One row per attacked record and each of up to `length` of its best candidates.
-- A group's candidates hold consecutive tickets, the best first and ties in a drawn order, so a cut among ties keeps
-- the true pair no more often than any other. The member in seat s gets the `length` tickets from s on, so that equal
-- records do not all ask for the same few candidates.
WITH near AS (
    {{ near | indent(4) }}
),

drawn AS (
    SELECT
        near.probe,
        near.candidate,
        near.n,
        near.score,
        probes.n AS n_members,
        draw(draw({{ seed }}, near.probe), near.candidate) AS lot
    FROM near
    INNER JOIN {{ probes }} AS probes ON near.probe = probes.leader
),

queued AS (
    SELECT
        *,
        (sum(n) OVER (PARTITION BY probe ORDER BY score, lot, candidate) - n)::BIGINT AS first_ticket,
        n_members + {{ length }} - 1 AS n_tickets
    FROM drawn
),

tickets AS (
    SELECT
        *,
        unnest(range(first_ticket, least(first_ticket + n, n_tickets))) AS ticket
    FROM queued
    WHERE first_ticket < n_tickets
),

offers AS (
    SELECT
        probe,
        candidate,
        score,
        (lot + ticket) % n AS candidate_seat,
        unnest(range(greatest(ticket - {{ length }} + 1, 0), least(ticket + 1, n_members))) AS seat
    FROM tickets
)

SELECT
    attacked.record,
    pool.record AS partner,
    offers.score
FROM offers
INNER JOIN {{ probe_members }} AS attacked ON offers.probe = attacked.leader AND offers.seat = attacked.seat
INNER JOIN {{ pool_members }} AS pool ON offers.candidate = pool.leader AND offers.candidate_seat = pool.seat
