-- One row per record: the first record with the same features, and how many such records come before it.
SELECT
    record,
    min(record) OVER equals AS leader,
    row_number() OVER equals - 1 AS seat
FROM {{ records }}
WINDOW equals AS (PARTITION BY {{ keys | join(", ") }} ORDER BY record)
