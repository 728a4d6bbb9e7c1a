-- A row for each column of a few labels: whether any needs cleaning. Each label is looked at once.
{% for i in positions %}
{{ "UNION ALL" if not loop.first }}
SELECT
    {{ i }} AS position,
    bool_or({{ cleaned }} IS DISTINCT FROM cell) AS is_dirty
FROM (SELECT DISTINCT c{{ i }} AS cell FROM {{ table }})
{% endfor %}
