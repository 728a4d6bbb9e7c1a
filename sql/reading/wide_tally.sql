-- A row for each of many columns of one type: aggregates over its value and text. NULLs count for nothing.
WITH chosen AS (
    SELECT
    {% for draft in drafts %}
        {% if draft.text %}
        t{{ draft.i }},
        {% endif %}
        c{{ draft.i }}::{{ draft.stored_type | replace('LIST', 'VARCHAR') }} AS c{{ draft.i }}{{ "," if not loop.last }}
    {% endfor %}
    FROM {{ table }}
)

SELECT
    {% for name, aggregate in aggregates.items() %}
    {{ aggregate }} AS {{ name }},
    {% endfor %}
    position
FROM chosen
UNPIVOT INCLUDE NULLS (
    (value, text) FOR position IN (
        {% for draft in drafts %}
        (c{{ draft.i }}, {{ 't' if draft.text else 'c' }}{{ draft.i }}) AS "{{ draft.i }}"{{ "," if not loop.last }}
        {% endfor %}
    )
)
GROUP BY position
