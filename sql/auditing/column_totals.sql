-- One row per column, in order: the expected number of records found by it alone, and with those before it.
WITH risks AS (
    SELECT
        record,
        generate_subscripts(alone, 1) AS place,
        unnest(alone) AS risk_alone,
        unnest(together) AS risk_together
    FROM {{ risks }}
)

SELECT
    place,
    sum(risk_alone ORDER BY record) AS alone,
    sum(risk_together ORDER BY record) AS together
FROM risks
GROUP BY place
ORDER BY place
