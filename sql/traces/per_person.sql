-- A row is a sampled person and a k, most exposed first and then by id. Someone with fewer than k points is known in
-- full. Chances are summed as whole multiples of 2^-60, which add up the same in any order.
WITH risks AS (
    SELECT
        seat,
        trace_length,
        n_known,
        count(*) FILTER (set_size = 1) / count(*) AS unicity,
        sum((1::BIGINT << 60) // set_size) / count(*) / (1::BIGINT << 60) AS risk,
        min(set_size) AS smallest_set
    FROM {{ subsets }}
    GROUP BY seat, trace_length, n_known
)

SELECT
    people.id,
    plan.k,
    risks.trace_length,
    plan.n_subsets,
    plan.exhaustive,
    risks.unicity,
    risks.risk,
    1 / risks.smallest_set AS worst_risk,
    risks.smallest_set
FROM risks
INNER JOIN {{ plan }} AS plan ON risks.trace_length = plan.trace_length AND risks.n_known = plan.n_known
INNER JOIN {{ traces }} AS traces ON risks.seat = traces.seat
INNER JOIN {{ people }} AS people ON traces.person = people.person
ORDER BY plan.k ASC, risks.risk DESC, people.person ASC
