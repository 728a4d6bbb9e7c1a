-- One row per record of one side, with the fields of every column. The profiles' rows are in the same order.
SELECT
    record_0 AS record,
    *
FROM {{ profiles | join(" POSITIONAL JOIN ") }}
WHERE is_raw_0 = {{ is_raw | literal }}
