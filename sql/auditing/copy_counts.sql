-- One row: the copies of a record's own RAW row, and of a stranger's.
SELECT
    count(*) FILTER (is_own) AS n_own,
    count(*) FILTER (NOT is_own) AS n_strangers
FROM {{ copies }}
