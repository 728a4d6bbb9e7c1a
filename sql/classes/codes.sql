-- A row is a value of one key, NULL included, with a number of its own from 0 upwards.
WITH found AS (
    SELECT DISTINCT {{ key }} AS label
    FROM {{ classes }}
)

SELECT
    label,
    row_number() OVER () - 1 AS code
FROM found
