-- One row: for each value, how many rows have it.
SELECT [count({{ values | join("), count(") }})] AS counts
FROM {{ rows }}
