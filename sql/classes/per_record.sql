-- A row is a record, riskiest first and then by id. A suppressed record has no class, so its figures are NULL.
SELECT
    records.id AS {{ "ROW_NUMBER" | identifier }},
    {% for name, expression in shown.items() %}
    {{ expression }} AS {{ name | identifier }},
    {% endfor %}
    classes.risk AS {{ "RISK" | identifier }}
FROM {{ records }} AS records
LEFT JOIN {{ classes }} AS classes
    ON
        classes.n_own > 0
        {% for key in keys %}
        AND records.{{ key }} IS NOT DISTINCT FROM classes.{{ key }}
        {% endfor %}
ORDER BY classes.risk DESC NULLS LAST, records.id ASC
