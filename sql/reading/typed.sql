-- A row for each row of the source, in order, with its values in their final types. Missing is NULL.
SELECT
    {% if position %}
    {{ position }} AS position,
    {% endif %}
{% for name, expression in expressions.items() %}
{{ expression }} AS {{ name }}{{ "," if not loop.last }}
{% endfor %}
FROM {{ table }}
