-- One row per ANON record: 1 - 1/k, the score of each of the k candidates inside it.
SELECT
    boxes.record,
    1 - 1 / greatest(counts.n_contained, 1) AS score
FROM {{ boxes }} AS boxes
LEFT JOIN {{ counts }} AS counts ON boxes.record = counts.record
