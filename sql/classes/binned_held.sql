-- A row is a bin of `width` steps in a class, with the number of the class's records in it.
SELECT
    held.class_row,
    any_value(held.n_known) AS n_known,
    vals.step // {{ width }} AS secret,
    sum(held.n)::BIGINT AS n
FROM {{ held }} AS held
INNER JOIN {{ values }} AS vals ON held.secret = vals.secret
GROUP BY ALL
