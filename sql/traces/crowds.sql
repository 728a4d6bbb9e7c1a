-- A row is a point, with the number of people who were there and of benches that they sit on.
SELECT
    point,
    sum(bit_count(bits))::INTEGER AS crowd,
    count(*)::INTEGER AS n_benches
FROM {{ visitors }}
GROUP BY point
