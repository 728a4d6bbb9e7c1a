-- One row: the most events that any person has.
SELECT count(*) AS n
FROM {{ events }}
GROUP BY "key"
ORDER BY n DESC
LIMIT 1
