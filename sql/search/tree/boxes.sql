-- One row per parent, in order: the box around its items, as a middle and a half-width on each axis.
-- The half-width is padded past any rounding, so that a box never claims to be further off than its items.
WITH corners AS (
    SELECT
        {% for low, high in ends %}
        min({{ low }})::DOUBLE AS low_{{ loop.index0 }},
        max({{ high }})::DOUBLE AS high_{{ loop.index0 }},
        {% endfor %}
        parent,
        min(code) AS first_code,
        max(code) AS last_code,
        min(place) AS first_place,
        max(place) AS last_place
    FROM {{ contents }}
    GROUP BY parent
)

SELECT
    {% for i in range(ends | length) %}
    low_{{ i }} / 2 + high_{{ i }} / 2 AS mid_{{ i }},
    high_{{ i }} / 2 - low_{{ i }} / 2 + 1e-15 * (abs(low_{{ i }}) + abs(high_{{ i }})) AS half_{{ i }},
    {% endfor %}
    first_code AS code,
    last_code,
    first_place,
    last_place
FROM corners
ORDER BY parent
