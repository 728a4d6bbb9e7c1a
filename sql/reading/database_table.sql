-- A row for each row of a table in an attached database.
SELECT * FROM {{ place | map('identifier') | join('.') }}
