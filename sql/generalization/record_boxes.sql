-- One row per ANON record, with its box: the first record that has the same labels.
SELECT
    record,
    leader AS box
FROM {{ records }}
