-- A row is a class, with its risk and its SUDA score, which is 0 when it has no minimal unique.
WITH scored AS (
    SELECT
        classes.{{ keys | join(", classes.") }},
        scores.score
    FROM {{ scores }} AS scores
    INNER JOIN {{ classes }} AS classes ON scores.class_row = classes.rowid
)

SELECT
    risks.{{ keys | join(", risks.") }},
    risks.n_own,
    risks.class_size,
    risks.n_population,
    risks.risk,
    coalesce(scored.score, 0) AS suda_score
FROM {{ risks }} AS risks
LEFT JOIN scored
    ON
        scored.score > 0
        {% for key in keys %}
        AND risks.{{ key }} IS NOT DISTINCT FROM scored.{{ key }}
        {% endfor %}
