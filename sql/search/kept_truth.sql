-- One row per true pair that blocking kept.
SELECT DISTINCT
    truth.raw_record,
    truth.anon_record
FROM {{ truth }} AS truth
INNER JOIN {{ anon }} AS anon ON truth.anon_record = anon.record
INNER JOIN {{ raw }} AS raw ON truth.raw_record = raw.record AND anon.block = raw.block
