-- A long table without the rows that repeat another in full. They could never gain more than it does.
SELECT DISTINCT *
FROM {{ events }}
