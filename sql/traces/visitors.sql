-- A row is a point and a bench of seats in this range, with a bit set for each person on it who was there.
WITH visits AS (
    SELECT
        seat // {{ bench_size }} AS bench,
        1::BIGINT << (seat % {{ bench_size }}) AS own_bit,
        unnest(points) AS point  -- noqa: RF04
    FROM {{ traces }}
    WHERE seat >= {{ start * bench_size }} AND seat < {{ stop * bench_size }}
)

SELECT
    point,
    bench,
    bit_or(own_bit) AS bits
FROM visits
{% if wanted %}
WHERE point IN (SELECT wanted.point FROM {{ wanted }} AS wanted)
{% endif %}
GROUP BY point, bench
