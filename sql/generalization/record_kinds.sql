-- One row per RAW record, with its kind. The records in no box are of kind -1.
SELECT
    records.record,
    coalesce(kinds.kind, -1) AS kind
FROM {{ records }} AS records
LEFT JOIN {{ kinds }} AS kinds ON records.leader = kinds.point
