-- A list of pairs as blocks: one row per ANON record that has a candidate, in the block of its own.
SELECT DISTINCT
    anon_record AS record,
    anon_record AS block
FROM {{ pairs }}
ORDER BY record
