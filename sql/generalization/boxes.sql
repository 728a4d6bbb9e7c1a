-- One row per distinct combination of labels that could hold a record: each label, and its lowest and highest code.
SELECT
    {% for _ in hulls %}
    records.code_{{ loop.index0 }} AS label_{{ loop.index0 }},
    hull_{{ loop.index0 }}.first_code AS first_{{ loop.index0 }},
    hull_{{ loop.index0 }}.last_code AS last_{{ loop.index0 }},
    {% endfor %}
    records.record AS box
FROM {{ records }} AS records
{% for hull in hulls %}
INNER JOIN {{ hull }} AS hull_{{ loop.index0 }} ON records.code_{{ loop.index0 }} = hull_{{ loop.index0 }}.label
{% endfor %}
WHERE records.record = records.leader
