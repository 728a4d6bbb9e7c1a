-- A row is a k. The first three rates are over the people with at least k points, and NULL when there are none.
SELECT
    k,
    sum(people * (set_size = 1)::INTEGER) FILTER (NOT is_short) / sum(people) FILTER (NOT is_short) AS unicity,
    sum(people / set_size) FILTER (NOT is_short) / sum(people) FILTER (NOT is_short) AS expected_id_rate,
    sum(people * set_size) FILTER (NOT is_short) / sum(people) FILTER (NOT is_short) AS mean_anonymity_set,
    sum(people * (set_size = 1)::INTEGER) / sum(people) AS unicity_everyone,
    sum(people / set_size) / sum(people) AS expected_id_rate_everyone
FROM {{ set_sizes }}
GROUP BY k
ORDER BY k
