-- One row: in how many true pairs this column's label does not hold the RAW value.
WITH raw AS (
    SELECT
        record,
        {{ coverage.raw.text }} AS text
    FROM {{ linkage.raw.records }}
),

anon AS (
    SELECT
        record,
        {{ coverage.anon.text }} AS text
    FROM {{ linkage.anon.records }}
),

true_codes AS MATERIALIZED (
    SELECT
        labels.label,
        raw_values.code
    FROM {{ linkage.truth }} AS truth
    INNER JOIN raw ON truth.raw_record = raw.record
    INNER JOIN anon ON truth.anon_record = anon.record
    INNER JOIN {{ coverage.raw_values }} AS raw_values ON raw.text IS NOT DISTINCT FROM raw_values.text
    INNER JOIN {{ coverage.labels }} AS labels ON anon.text IS NOT DISTINCT FROM labels.text
)

SELECT count(*) AS n
FROM true_codes
ASOF LEFT JOIN {{ coverage.runs }} AS runs ON true_codes.label = runs.label AND true_codes.code >= runs.first_code
WHERE runs.last_code IS NULL OR true_codes.code > runs.last_code
