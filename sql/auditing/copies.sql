-- One row per released record with a true pair that equals exactly one RAW record, and whether that is its own.
SELECT
    folds.record,
    coalesce(anon.twin = known.twin, FALSE) AS is_own
FROM {{ folds }} AS folds
INNER JOIN {{ twins.anon.table }} AS anon ON folds.record = anon.record
INNER JOIN {{ twins.raw.table }} AS known ON folds.raw_record = known.record
WHERE anon.n_raw = 1
