-- One row: how many records repeat the id of another.
SELECT count(*) - count(DISTINCT id) AS n_repeated
FROM {{ records }}
