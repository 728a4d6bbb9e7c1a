-- The true pairs of a table with itself.
SELECT
    record AS raw_record,
    record AS anon_record
FROM {{ records }}
