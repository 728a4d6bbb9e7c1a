-- One row: how many pairs a tree search scores.
SELECT count(*) AS n FROM ({{ near }})
