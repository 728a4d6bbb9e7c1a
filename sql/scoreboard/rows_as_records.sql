-- The rows of a long table, numbered as they come.
SELECT
    row_number() OVER () - 1 AS record,
    *
FROM {{ rows }}
