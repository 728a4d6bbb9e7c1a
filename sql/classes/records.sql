-- A row is a record: its id and its keys.
SELECT
    {% for name, expression in groups.items() %}
    {{ expression }} AS {{ name }},
    {% endfor %}
    {{ id }} AS id
FROM {{ table }}
