-- One row: the least diverse class. A class whose values are all missing gives that away, and counts as 1.
-- The t of a class with one value is its t_high. Some class has a t of at least t_reached.
SELECT
    min(greatest(n_values, 1)) AS l_distinct,
    round(min(if(n_values > 1, n_known * exp(-concentration * {{ unit | literal }} / n_known), 1)), 8) AS l_entropy,
    sum(n_commonest) / sum(n_known) AS guess_rate,
    max(if(n_values = 1, t_high, 0)) AS t_of_pure,
    max(if(n_values = 1, t_high, t_low)) AS t_reached
FROM {{ diversity }}
