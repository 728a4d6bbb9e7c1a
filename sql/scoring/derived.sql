-- One row per record: values worked out once, as x0, x1, ...
SELECT
    {% for value in values %}
    {{ value }} AS x{{ loop.index0 }},
    {% endfor %}
    record
FROM {{ records }}
