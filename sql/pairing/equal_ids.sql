-- One row: whether every true pair has the same id on both sides.
SELECT bool_and(known.id::VARCHAR = anon.id::VARCHAR) AS are_equal
FROM {{ linkage.truth }} AS truth
INNER JOIN {{ linkage.anon.records }} AS anon ON truth.anon_record = anon.record
INNER JOIN {{ linkage.raw.records }} AS known ON truth.raw_record = known.record
