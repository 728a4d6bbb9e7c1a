-- One row per event of a side, numbered in an order that only its values decide. Events of one item are neighbours.
SELECT
    row_number() OVER (
        ORDER BY
            item,
            {% for i in range(n_values) %}
            v{{ i }},
            {% endfor %}
            "key"
    ) - 1 AS event_number,
    *
FROM {{ events }}
ORDER BY event_number
