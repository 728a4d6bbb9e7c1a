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
    {% for target in targets %}
    if(
        chances.turn <= {{ wrong }}, {{ "drawn%d.value" % loop.index0 if wrong else "NULL" }}, {{ target.blurred }}
    ) AS {{ target.name | identifier }},
    {% endfor %}
    items.label AS {{ item | identifier }}
FROM chances
INNER JOIN {{ people }} AS people ON chances.key = people.record
INNER JOIN {{ items }} AS items ON chances.item = items.code
{% for target in targets if wrong %}
ASOF LEFT JOIN {{ target.tickets }} AS drawn{{ loop.index0 }}
    ON chances.ticket{{ loop.index0 }} >= drawn{{ loop.index0 }}.first_ticket
{% endfor %}
ORDER BY chances.key, chances.item
