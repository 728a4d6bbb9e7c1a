-- One row: the released records without a true pair, and how many equal just one RAW record, which has none either.
SELECT
    count(*) AS n_strays,
    count(*) FILTER (anon.n_raw = 1 AND anon.twin NOT IN (
        SELECT known.twin
        FROM {{ twins.raw.table }} AS known
        INNER JOIN {{ folds }} AS paired ON known.record = paired.raw_record
        WHERE known.twin IS NOT NULL
    )) AS n_copies
FROM {{ folds }} AS folds
INNER JOIN {{ twins.anon.table }} AS anon ON folds.record = anon.record
WHERE folds.raw_record IS NULL
