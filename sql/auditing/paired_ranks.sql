-- One row for each of the first `size` true pairs, in their seeded turn: the ranks of one side's values, 0 if missing.
SELECT
    {% for value in values %}
    if({{ value }} IS NULL, 0, rank() OVER (ORDER BY {{ value }}))::SMALLINT AS v{{ loop.index0 }},
    {% endfor %}
    folds.turn
FROM {{ side.records }} AS records
INNER JOIN {{ folds }} AS folds ON records.record = folds.{{ "raw_record" if side.name == "raw" else "record" }}
WHERE folds.turn < {{ size }}
ORDER BY folds.turn
