-- As shortlist.sql, from single candidates with new scores.
SELECT
    edges.record,
    edges.score,
    1 AS n,
    coalesce(edges.candidate = truth.raw_record, FALSE) AS is_true
FROM {{ edges }} AS edges
LEFT JOIN {{ truth }} AS truth ON edges.record = truth.anon_record
