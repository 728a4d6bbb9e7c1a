-- A row is a class, with the spread of one sensitive column in it. A NULL counts in n alone: it adds no diversity.
-- Entropy is summed in whole units of 2^-40, so that the order of the sum cannot change it.
-- distance_bound is at least the class's t, since a mixture is no further from the table than its parts are on average.
SELECT
    cells.{{ keys | join(", cells.") }},
    {% for name in sums %}
    sum(cells.{{ name }}) AS {{ name }},
    {% endfor %}
    sum(cells.n)::BIGINT AS n,
    sum(if(cells.secret IS NULL, 0, cells.n))::BIGINT AS n_known,
    count(cells.secret) AS n_values,
    max(if(cells.secret IS NULL, 0, cells.n))::BIGINT AS n_commonest,
    sum(if(cells.secret IS NULL OR cells.n = 1, 0, (cells.n * ln(cells.n) * 1099511627776)::HUGEINT))::DOUBLE
    / 1099511627776 AS concentration,
    sum(cells.n * vals.lone_distance) / n_known AS distance_bound
FROM {{ cells }} AS cells
LEFT JOIN {{ values }} AS vals ON cells.secret = vals.secret
GROUP BY cells.{{ keys | join(", cells.") }}
