-- `known` rows for each attacked person who has that many items: the items, and one row of each, are drawn evenly.
-- `turn` is the order of the draw, so an attacker who knows more also knows all that one who knows less does.
WITH attacked AS (
    SELECT
        "key",
        draw({{ seed }}, "key") AS person_luck
    FROM {{ sizes }}
    WHERE n_items >= {{ known }}
    ORDER BY person_luck, "key"
    LIMIT {{ most_people | literal }}
),

copies AS (
    SELECT
        events.*,
        draw(attacked.person_luck, events.item) AS luck,
        row_number() OVER (
            PARTITION BY events.key, events.item
            ORDER BY
                {% for i in range(n_values) %}
                events.v{{ i }},
                {% endfor %}
                events.item
        ) AS copy_number
    FROM {{ events }} AS events
    INNER JOIN attacked ON events.key = attacked.key
)

SELECT
    *,
    dense_rank() OVER (PARTITION BY "key" ORDER BY luck, item) AS turn
FROM copies
QUALIFY turn <= {{ known }} AND row_number() OVER (PARTITION BY "key", item ORDER BY draw(luck + 1, copy_number)) = 1
