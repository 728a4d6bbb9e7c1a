-- A row is a class whose t may be above the highest found so far, by more than rounding.
SELECT
    {{ keys | join(", ") }},
    n_known
FROM {{ diversity }}
WHERE distance_bound > {{ t | literal }} + 1e-14
