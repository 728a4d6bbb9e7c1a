-- One row per record, with a key that no other has.
SELECT
    record,
    record AS row_key
FROM {{ records }}
