-- A row is a point and a bench of seats in this range, with a bit set for each person on it who was there.
SELECT
    point,
    seat // {{ bench_size }} AS bench,
    bit_or(1::BIGINT << (seat % {{ bench_size }})) AS bits
FROM {{ visits }}
WHERE
    seat >= {{ start * bench_size }} AND seat < {{ stop * bench_size }}
    {% if only_points_of %}
    AND point IN (SELECT unnest(traces.points) FROM {{ only_points_of }} AS traces)
    {% endif %}
GROUP BY point, bench
