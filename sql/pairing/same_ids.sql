-- One row per true pair: the records with the same id.
SELECT
    raw.record AS raw_record,
    anon.record AS anon_record
FROM {{ anon }} AS anon
INNER JOIN {{ raw }} AS raw ON anon.label = raw.label
