-- A list of pairs as blocks: each ANON record is a block, and these are the RAW records in it.
SELECT
    raw_record AS record,
    anon_record AS block
FROM {{ pairs }}
