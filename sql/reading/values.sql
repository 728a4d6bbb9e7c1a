-- A row for each row of the source, in order, with only the values.
SELECT
{% for column in columns %}
    {{ column.value }}{{ "," if not loop.last }}
{% endfor %}
FROM {{ table }}
