-- A row is a combination of the `groups`, with its `sums` over the rows that are `kept`. NULL is a value.
SELECT
    {% for name, expression in groups.items() %}
    {{ expression }} AS {{ name }},
    {% endfor %}
    {% for name, expression in sums.items() %}
    sum({{ expression }}) AS {{ name }},
    {% endfor %}
    count(*) AS n
FROM {{ table }}
WHERE {{ kept }}
GROUP BY ALL
