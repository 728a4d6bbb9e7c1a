-- One row per record and item, as an Overlap reads them.
SELECT
    record AS key,
    item
FROM {{ items }}
