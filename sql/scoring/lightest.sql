-- One row: the least that a mismatch can cost.
SELECT min(weight) AS weight
FROM {{ weights }}
