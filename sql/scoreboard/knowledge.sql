-- One row per person and known item, under the user's column names.
-- The first `wrong` items of a person take values drawn from the whole column, and the others their own, blurred.
WITH chances AS (
    SELECT
        {% for target in targets %}
        uniform(luck, {{ loop.index }}) AS u{{ loop.index0 }},
        floor(u{{ loop.index0 }} * {{ target.n_tickets }})::BIGINT AS ticket{{ loop.index0 }},
        {% endfor %}
        *
    FROM {{ recalled }}
)

SELECT
    people.id AS {{ id | identifier }},
    items.label AS {{ item | identifier }},
    {% for target in targets %}
    {% if wrong %}
    if(chances.turn <= {{ wrong }}, drawn{{ loop.index0 }}.value, {{ target.blurred }}) AS {{ target.name | identifier }},
    {% else %}
    {{ target.blurred }} AS {{ target.name | identifier }},
    {% endif %}
    {% endfor %}
FROM chances
INNER JOIN {{ people }} AS people ON chances.key = people.record
INNER JOIN {{ items }} AS items ON chances.item = items.code
{% for target in targets if wrong %}
ASOF LEFT JOIN {{ target.tickets }} AS drawn{{ loop.index0 }}
    ON chances.ticket{{ loop.index0 }} >= drawn{{ loop.index0 }}.first_ticket
{% endfor %}
ORDER BY chances.key, chances.item
