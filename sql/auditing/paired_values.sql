-- One row for each true pair in `turns`, in their seeded order: fields of one side's profile. NULL where missing.
SELECT
    {% for field in fields %}
    profiles.{{ field }},
    {% endfor %}
    turns.turn
FROM {{ turns }} AS turns
INNER JOIN {{ profiles }} AS profiles ON profiles.record = turns.{{ "raw_record" if is_raw else "record" }}
ORDER BY turns.turn
