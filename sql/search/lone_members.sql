-- As members.sql, with every record in a group of its own.
SELECT
    record,
    record AS leader,
    0 AS seat
FROM {{ records }}
