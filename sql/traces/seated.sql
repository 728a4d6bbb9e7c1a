-- A row is a person with their trace. `seat` counts from 0 by the point in the middle of the trace, so that people who
-- meet sit side by side. Seats change the speed and no result.
SELECT
    (row_number() OVER (ORDER BY traces.points[len(traces.points) // 2 + 1], traces.person) - 1)::INTEGER AS seat,
    traces.person,
    people.own_seed,
    people.is_sampled,
    len(traces.points)::INTEGER AS trace_length,
    traces.points
FROM {{ traces }} AS traces
INNER JOIN {{ people }} AS people ON traces.person = people.person
ORDER BY seat
