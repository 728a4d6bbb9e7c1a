-- A row is a class of several values that may have the highest t. The margin is for rounding.
SELECT
    {{ keys | join(", ") }},
    n_known,
    rowid AS class_row
FROM {{ diversity }}
WHERE n_values > 1 AND t_high >= {{ t_reached | literal }} - 1e-9
