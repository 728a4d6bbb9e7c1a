-- One row per attacked record with a candidate, by id: how far its best candidate stands out.
SELECT
    ids.id AS {{ side.id_name | identifier }},
    summary.n_candidates AS "N_CANDIDATES",
    summary.best AS "BEST_SCORE",
    summary.second_best AS "SECOND_SCORE",
    summary.n_best AS "TIE_SIZE",
    summary.margin AS "MARGIN",
    summary.sd AS "SD_SCORE",
    summary.eccentricity AS "ECCENTRICITY",
    {{ confidence }} AS "CONFIDENCE"
FROM {{ summary }} AS summary
INNER JOIN {{ side.records }} AS ids ON summary.record = ids.record
ORDER BY summary.record
