-- One row per ANON record, by id. A share that would divide by 0 is NULL.
SELECT
    records.id AS "ANON_ROW_NUMBER",
    coalesce(counts.n_candidates, 0) AS "N_CANDIDATES",
    coalesce(counts.n_contained, 0) AS "N_CONTAINED",
    counts.n_contained / counts.n_candidates AS "NARROWED_TO",
    1 / nullif(counts.n_contained, 0) AS "INFORMATION",
    held.record IS NOT NULL AS "TRUTH_CONTAINED"
FROM {{ records }} AS records
LEFT JOIN {{ counts }} AS counts ON records.record = counts.record
LEFT JOIN {{ held }} AS held ON records.record = held.record
ORDER BY records.record
