-- One row: how many different values each column holds. Missing is not a value.
SELECT
    {% for column in columns %}
    count(DISTINCT {{ column.value }}) AS {{ column.value }},
    {% endfor %}
FROM {{ table }}
