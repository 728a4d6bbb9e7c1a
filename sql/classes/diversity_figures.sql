-- One row: the least diverse class. A class whose values are all missing gives that away, and counts as 1.
SELECT
    min(greatest(n_values, 1)) AS l_distinct,
    round(min(if(n_values > 1, n_known * exp(-concentration / n_known), 1)), 10) AS l_entropy,
    sum(n_commonest) / sum(n_known) AS guess_rate
FROM {{ diversity }}
