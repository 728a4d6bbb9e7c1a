-- One row per attacked record in a slice of the pairs and each of its candidates.
SELECT
    attacked.record,
    pool.record AS partner,
    pairs.score
FROM ({{ pairs }}) AS pairs
INNER JOIN {{ probe_members }} AS attacked ON pairs.probe = attacked.leader
INNER JOIN {{ pool_members }} AS pool ON pairs.candidate = pool.leader
