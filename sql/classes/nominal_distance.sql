-- A row is a class, with the total variation distance between its values and the whole table's.
-- The sums are of whole numbers, so their order cannot change the result.
SELECT
    held.class_row,
    sum(greatest(held.n * {{ n_known }} - vals.n_value * held.n_known, 0)) / (held.n_known * {{ n_known }}) AS t
FROM {{ held }} AS held
INNER JOIN {{ values }} AS vals ON held.secret = vals.secret
GROUP BY held.class_row, held.n_known
