-- One row per person: their numbers of items and of events.
SELECT
    people.record,
    count(counts.item) AS n_items,
    coalesce(sum(counts.n), 0)::BIGINT AS n_events
FROM {{ people }} AS people
LEFT JOIN {{ counts }} AS counts ON people.record = counts.key
GROUP BY people.record
