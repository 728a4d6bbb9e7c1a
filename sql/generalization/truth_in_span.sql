-- As truth_inside.sql, from the rows of spans.sql.
SELECT anon.record
FROM {{ truth }} AS truth
INNER JOIN {{ anon }} AS anon ON truth.anon_record = anon.record
INNER JOIN {{ raw }} AS raw ON truth.raw_record = raw.record
WHERE raw.code_0 BETWEEN anon.first_code AND anon.last_code
