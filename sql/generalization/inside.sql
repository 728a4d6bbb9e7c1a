-- One row per point of the slice and box that holds it. The columns in `keys` are joined on their labels, those in
-- `tested` are compared with the box's lowest and highest code, and those in `gapped` with each of its runs too.
WITH keyed AS MATERIALIZED (
    SELECT
        {% for i in keys %}
        key_{{ i }}.label AS label_{{ i }},
        {% endfor %}
        points.*
    FROM {{ points }} AS points
    {% for i, cell_labels in keys.items() %}
    INNER JOIN {{ cell_labels }} AS key_{{ i }} ON points.code_{{ i }} = key_{{ i }}.cell
    {% endfor %}
    WHERE points.place >= {{ start }} AND points.place < {{ stop }}
),

near AS MATERIALIZED (
    SELECT
        {% for i in gapped %}
        keyed.code_{{ i }},
        boxes.label_{{ i }},
        {% endfor %}
        keyed.point,
        boxes.box
    FROM keyed
    CROSS JOIN {{ boxes }} AS boxes
    WHERE
        TRUE
        {% for i in keys %}
        AND keyed.label_{{ i }} = boxes.label_{{ i }}
        {% endfor %}
        {% for i in tested %}
        AND keyed.code_{{ i }} BETWEEN boxes.first_{{ i }} AND boxes.last_{{ i }}
        {% endfor %}
)

SELECT
    near.point,
    near.box
FROM near
{% for i, runs in gapped.items() %}
INNER JOIN {{ runs }} AS runs_{{ i }}
    ON near.label_{{ i }} = runs_{{ i }}.label
        AND near.code_{{ i }} BETWEEN runs_{{ i }}.first_code AND runs_{{ i }}.last_code
{% endfor %}
