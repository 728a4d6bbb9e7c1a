-- One row: the size of the largest group of equal records.
SELECT max(n) AS n
FROM {{ groups }}
