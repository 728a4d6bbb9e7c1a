-- One row per attacked record with a candidate, by id. A record that declines or is left over has no partner.
WITH answers AS (
    SELECT
        summary.record,
        if(choices.partner IS NULL, 0, {{ confidence }}) AS confidence,
        -- Rounding must not push a record that is exactly at the threshold below it.
        if(confidence >= {{ min_confidence | literal }} * (1 - 1e-9), choices.partner, NULL) AS named
    FROM {{ summary }} AS summary
    LEFT JOIN {{ choices }} AS choices ON summary.record = choices.record
)

SELECT
    ids.id AS {{ side.id_name | identifier }},
    partners.id AS {{ other.id_name | identifier }},
    answers.confidence AS "CONFIDENCE",
    coalesce(answers.named = truth.{{ other.name }}_record, FALSE) AS "RESULT"
FROM answers
INNER JOIN {{ side.records }} AS ids ON answers.record = ids.record
LEFT JOIN {{ other.records }} AS partners ON answers.named = partners.record
LEFT JOIN {{ truth }} AS truth ON answers.record = truth.{{ side.name }}_record
ORDER BY answers.record
