-- One row for each of the `paired` records, in their seeded turn: the ranks of its values, 0 if missing.
SELECT
    {% for value in values %}
    if({{ value }} IS NULL, 0, rank() OVER (ORDER BY {{ value }}))::SMALLINT AS v{{ loop.index0 }},
    {% endfor %}
    turn
FROM {{ paired }}
ORDER BY turn
