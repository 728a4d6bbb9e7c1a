-- One row per row of a long table that names an item: the person's record number, the item and the compared values.
WITH events AS (
    SELECT
        {% for value in values %}
        {{ value }} AS v{{ loop.index0 }},
        {% endfor %}
        {{ id }} AS id,
        {{ item }} AS item
    FROM {{ rows }}
)

SELECT
    people.record AS "key",
    events.* EXCLUDE (id)
FROM events
INNER JOIN {{ people }} AS people ON events.id = people.id
WHERE events.item IS NOT NULL
