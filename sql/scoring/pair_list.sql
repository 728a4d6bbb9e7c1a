-- One row per pair that shares a block.
SELECT DISTINCT
    raw.record AS raw_record,
    anon.record AS anon_record
FROM {{ raw }} AS raw
INNER JOIN {{ anon }} AS anon ON raw.block = anon.block
