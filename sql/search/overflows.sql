-- One row: how many records have a score that is not a finite number.
SELECT count(*) AS n
FROM {{ summary }}
WHERE NOT coalesce(isfinite(best) AND isfinite(sd), FALSE)
