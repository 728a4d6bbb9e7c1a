-- A row is a length of trace, with the number of sampled people who have it.
SELECT
    trace_length,
    count(*) AS n_people
FROM {{ traces }}
WHERE is_sampled
GROUP BY trace_length
ORDER BY trace_length
