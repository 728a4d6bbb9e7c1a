-- One row per record, all in one block: every pair is a candidate.
SELECT
    record,
    0 AS block
FROM {{ records }}
