-- A row is a class, with the spread of one sensitive column in it. A NULL counts in n alone: it adds no diversity.
-- Its t lies between t_low and t_high: a mixture is no further from the table than its parts are on average.
-- Counts are exact as DOUBLEs, and quicker. Entropy is summed in whole `unit`s, so that no order can change it.
SELECT
    cells.{{ keys | join(", cells.") }},
    {% for name in sums %}
    sum(cells.{{ name }}) AS {{ name }},
    {% endfor %}
    sum(cells.n::DOUBLE)::BIGINT AS n,
    sum({{ n_with_value }}::DOUBLE)::BIGINT AS n_known,
    count(cells.secret) AS n_values,
    max({{ n_with_value }})::BIGINT AS n_commonest,
    {% if with_entropy %}
    sum(if({{ n_with_value }} > 1, (cells.n * ln(cells.n) / {{ unit | literal }})::BIGINT, 0))::BIGINT AS concentration,
    {% else %}
    0::TINYINT AS concentration,
    {% endif %}
    {{ t_low }} AS t_low,
    sum(cells.n * vals.lone_distance) / sum({{ n_with_value }}::DOUBLE) AS t_high
FROM {{ cells }} AS cells
LEFT JOIN {{ values }} AS vals ON cells.secret = vals.secret
GROUP BY cells.{{ keys | join(", cells.") }}
