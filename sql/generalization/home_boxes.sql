-- One row per RAW record, where none lies in two boxes: its box, or -1.
SELECT
    raw.record,
    coalesce(pairs.anon_key, -1) AS box
FROM {{ inside.raw }} AS raw
LEFT JOIN {{ inside.pairs }} AS pairs ON raw.kind = pairs.raw_key
