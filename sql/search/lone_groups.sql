-- As merged_groups.sql, with every record in a group of its own.
SELECT
    * EXCLUDE (record),
    record AS leader,
    1 AS n
FROM {{ records }}
