-- A row for each of many columns of one type: aggregates over its value and text. NULLs count for nothing.
WITH chosen AS (
    SELECT
        {% for draft in drafts %}
        c{{ draft.i }}{{ '::VARCHAR' if draft.type == 'LIST' }} AS c{{ draft.i }},
        {% if draft.text %}
        t{{ draft.i }},
        {% endif %}
        {% endfor %}
    FROM {{ table }}
)

SELECT
    position,
    {% for name, aggregate in aggregates.items() %}
    {{ aggregate }} AS {{ name }},
    {% endfor %}
FROM chosen
UNPIVOT INCLUDE NULLS (
    (value, text) FOR position IN (
        {% for draft in drafts %}
        (c{{ draft.i }}, {{ 't' if draft.text else 'c' }}{{ draft.i }}) AS "{{ draft.i }}",
        {% endfor %}
    )
)
GROUP BY position
