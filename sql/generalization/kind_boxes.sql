-- One row per kind of RAW record and box that holds it, as a lookup table.
SELECT
    kind AS raw_key,
    unnest(boxes) AS anon_key
FROM {{ kinds }}
WHERE point = kind
ORDER BY anon_key, raw_key
