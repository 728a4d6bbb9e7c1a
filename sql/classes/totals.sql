-- One row: how many records the classes hold, and how many of them are alone in theirs.
SELECT
    sum(n) AS n_records,
    count(*) FILTER (WHERE n = 1) AS n_unique
FROM {{ classes }}
