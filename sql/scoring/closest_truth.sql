-- One row: the least score of a true pair, NULL when there is none.
SELECT min(true_score) AS score
FROM {{ probes }}
