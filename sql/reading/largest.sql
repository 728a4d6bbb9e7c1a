-- One row: the greatest absolute value, 0 when there is none.
SELECT coalesce(max(abs({{ value }}::DOUBLE)), 0) AS largest
FROM {{ table }}
