-- One row: the number of attacked records with a candidate, and a quantile of their best scores.
SELECT
    count(*) AS n,
    quantile_cont(best, {{ share | literal }}) AS price
FROM {{ summary }}
