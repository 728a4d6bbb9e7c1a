-- One row per attacked record with a candidate, the most exposed first and then by id.
WITH luck AS (
    SELECT
        record,
        count(*) AS n_hits
    FROM {{ hits }}
    GROUP BY record
)

SELECT
    ids.id AS {{ side.id_name | identifier }},
    summary.n_candidates AS "N_CANDIDATES",
    summary.better + 1 AS "TRUE_RANK",
    summary.alike AS "TIE_SIZE",
    {{ confidence }} AS "CONFIDENCE",
    summary.margin AS "MARGIN",
    summary.eccentricity AS "ECCENTRICITY",
    summary.risk AS "RISK",
    if(summary.risk = 1, 1, coalesce(luck.n_hits, 0) / {{ n_seeds }}) AS "EMPIRICAL_RATE"
FROM {{ summary }} AS summary
INNER JOIN {{ side.records }} AS ids ON summary.record = ids.record
LEFT JOIN luck ON summary.record = luck.record
ORDER BY summary.risk DESC, summary.record ASC
