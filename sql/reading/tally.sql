-- One row: aggregates over whole columns. NULLs count for nothing.
SELECT
{% for name, aggregate in aggregates.items() %}
    {{ aggregate }} AS {{ name | identifier }}{{ "," if not loop.last }}
{% endfor %}
FROM {{ table }}
