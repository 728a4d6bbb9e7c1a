-- One row: how many rows the user's query returns. query() runs a single SELECT, and refuses anything else.
SELECT count(*) AS n_violations
FROM query({{ query | literal }})
