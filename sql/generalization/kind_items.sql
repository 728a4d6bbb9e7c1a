-- One row per kind of RAW record and box that holds it, as the long table of an overlap.
SELECT
    raw_key AS key,
    anon_key AS item
FROM {{ inside.pairs }}
