-- As clear_leaders.sql, with the rows that a strategy kept of candidates who tie for the best score.
SELECT *
FROM {{ named }}
