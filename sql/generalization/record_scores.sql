-- One row per ANON record: 1 - 1/k, the score of each of the k candidates inside it.
SELECT
    records.record,
    1 - 1 / greatest(counts.n_contained, 1) AS score
FROM {{ records }} AS records
LEFT JOIN {{ counts }} AS counts ON records.record = counts.record
