-- One row per true pair of a table of folds.
SELECT
    raw_record,
    record AS anon_record
FROM {{ folds }}
WHERE raw_record IS NOT NULL
