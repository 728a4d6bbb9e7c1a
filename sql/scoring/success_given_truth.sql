-- One row: the records whose true pair is a candidate, their mean risk, and that of a random guess.
SELECT
    count(*) AS n,
    avg(risk ORDER BY record) AS success,
    avg(1 / n_candidates ORDER BY record) AS baseline
FROM {{ records }}
WHERE has_truth
