-- One row for each of the first `size` true pairs, in their seeded turn, with one side's values.
SELECT
{% for value in values %}
    {{ value }} AS v{{ loop.index0 }}{{ "," if not loop.last }}
{% endfor %}
FROM {{ side.records }} AS records
INNER JOIN {{ folds }} AS folds ON records.record = folds.{{ "raw_record" if side.name == "raw" else "record" }}
WHERE folds.turn < {{ size }}
ORDER BY folds.turn
