-- One row: how many different values each column holds, and how many cells of a text column are numbers.
-- Missing is not a value.
SELECT
{% for column in columns %}
    {% if column.kind == 'text' %}
    count_if(isfinite(try_cast({{ column.value }} AS DOUBLE))) AS {{ column.value }}_numbers,
    {% endif %}
    count(DISTINCT {{ column.value }}) AS {{ column.value }}{{ "," if not loop.last }}
{% endfor %}
FROM {{ table }}
