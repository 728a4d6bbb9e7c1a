-- One row: how many kept scores are not finite numbers.
SELECT count(*) AS n
FROM {{ listed }}
WHERE NOT coalesce(isfinite(score), FALSE)
