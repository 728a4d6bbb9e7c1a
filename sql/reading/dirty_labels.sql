-- One row: for each column of a few labels, whether any needs cleaning. Each label is looked at once.
SELECT
{% for i in positions %}
    (
        SELECT bool_or({{ cleaned }} IS DISTINCT FROM cell)
        FROM (SELECT DISTINCT c{{ i }} AS cell FROM {{ table }})
    ) AS is_dirty_{{ i }}{{ "," if not loop.last }}
{% endfor %}
