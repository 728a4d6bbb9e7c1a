-- One row per fold with a released record that equals some RAW record: how many equal their own, and how many do not.
SELECT
    folds.fold,
    count(*) FILTER (known.twin = anon.twin) AS n_true,
    count(*) - n_true AS n_false
FROM {{ folds }} AS folds
INNER JOIN {{ twins.anon.table }} AS anon ON folds.record = anon.record
INNER JOIN {{ twins.raw.table }} AS known ON folds.raw_record = known.record
WHERE anon.twin IS NOT NULL
GROUP BY folds.fold
