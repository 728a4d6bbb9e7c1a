-- One row: the number of records in the groups.
SELECT sum(n) AS n
FROM {{ pool }}
