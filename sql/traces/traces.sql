-- A row is a sampled person in this range of seats, with the sorted list of points that an attacker draws from.
WITH known AS (
    SELECT {% if distinct %}DISTINCT {% endif %}visits.*
    FROM {{ visits }} AS visits
    SEMI JOIN {{ people }} AS people ON visits.seat = people.seat AND people.is_sampled
    WHERE visits.seat >= {{ start }} AND visits.seat < {{ stop }}
),

traces AS (
    SELECT
        seat,
        list_sort(list(point)) AS points
    FROM known
    GROUP BY seat
)

SELECT
    traces.seat,
    people.own_seed,
    traces.points,
    len(traces.points)::INTEGER AS trace_length
FROM traces
INNER JOIN {{ people }} AS people ON traces.seat = people.seat
