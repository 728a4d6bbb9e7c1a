-- One row: the share of the ANON values, NULL aside, that are intervals or masks, and whether one holds another value.
WITH regions AS (
    SELECT *
    FROM {{ coverage.labels }}
    WHERE
        label IN (
            SELECT parsed.label FROM {{ coverage.regions }} AS parsed
            WHERE parsed.kind IN ('interval', 'mask')
        )
),

others AS (
    SELECT regions.label
    FROM regions
    INNER JOIN {{ coverage.runs }} AS runs ON regions.label = runs.label
    INNER JOIN {{ coverage.raw_values }} AS raw ON runs.first_code = raw.code
    WHERE runs.last_code > runs.first_code OR raw.comparable <> regions.comparable
)

SELECT
    (SELECT coalesce(sum(regions.n), 0) FROM regions) / sum(n) AS share,
    (SELECT count(*) FROM others) > 0 AS holds_another
FROM {{ coverage.labels }}
WHERE text IS NOT NULL
