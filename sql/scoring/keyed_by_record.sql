-- A list of scored pairs as a lookup table.
SELECT
    raw_record AS raw_key,
    anon_record AS anon_key,
    score
FROM {{ listed }}
