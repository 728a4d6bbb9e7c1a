SELECT
    {% if numbered %}
    row_number() OVER () AS position,
    {% endif %}
    {% for name in names %}
    {{ name | identifier }} AS c{{ loop.index0 }},
    {% endfor %}
FROM {{ cells }}
