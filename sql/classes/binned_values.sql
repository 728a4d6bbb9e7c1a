-- A row is an ordered value, renamed to its bin of `width` steps.
SELECT
    step // {{ width }} AS secret,
    n_value AS n
FROM {{ values }}
