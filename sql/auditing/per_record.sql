-- One row per attacked record with a true pair, and per copied record whether attacked or not; riskiest first.
-- A look-up finds a copied record for certain, whatever the strongest attack made of it.
WITH copied AS (
    {% if copies %}
    SELECT record FROM {{ copies }}
    WHERE is_own
    {% else %}
    SELECT NULL::INTEGER AS record
    WHERE FALSE
    {% endif %}
),

listed AS (
    SELECT
        coalesce(standings.record, copied.record) AS record,
        copied.record IS NOT NULL AS is_copied,
        if(is_copied, 1, standings.risk)::DOUBLE AS risk,
        if(is_copied, 1, standings.better + 1) AS true_rank,
        if(is_copied, 1, standings.alike) AS tie_size,
        standings.confidence
    FROM {{ standings }} AS standings
    FULL JOIN copied ON standings.record = copied.record
)

SELECT
    anon.id AS "ANON_ROW_NUMBER",
    known.id AS "RAW_ROW_NUMBER",
    listed.risk AS "RISK",
    listed.true_rank AS "TRUE_RANK",
    listed.tie_size AS "TIE_SIZE",
    listed.confidence AS "CONFIDENCE",
    listed.is_copied AS "COPIED"
FROM listed
INNER JOIN {{ linkage.truth }} AS truth ON listed.record = truth.anon_record
INNER JOIN {{ linkage.anon.records }} AS anon ON truth.anon_record = anon.record
INNER JOIN {{ linkage.raw.records }} AS known ON truth.raw_record = known.record
ORDER BY listed.risk DESC, listed.is_copied DESC, listed.record ASC
