-- One row: how many of the attacked records are unique, and how many of those were found for certain.
SELECT
    count(*) AS n_unique,
    count(*) FILTER (standings.risk = 1) AS n_found
FROM {{ attacked }} AS attacked
INNER JOIN {{ unique }} AS uniques ON attacked.record = uniques.record
LEFT JOIN {{ standings }} AS standings ON attacked.record = standings.record
