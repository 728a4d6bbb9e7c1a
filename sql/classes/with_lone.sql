-- A row is a class: one of those that were grouped, or a lone row of the data.
SELECT
    {{ keys | join(", ") }},
    {% for name in sums %}
    {{ name }},
    {% endfor %}
    n
FROM {{ classes }}
WHERE NOT is_lone
UNION ALL
SELECT
    {% for name, expression in groups.items() %}
    {{ expression }} AS {{ name }},
    {% endfor %}
    {% for name, expression in sums.items() %}
    {{ expression }} AS {{ name }},
    {% endfor %}
    1 AS n
FROM {{ table }}
WHERE is_lone AND ({{ kept }})
