-- A row is a pattern of missing values that occurs: for each key, whether it is NULL.
SELECT DISTINCT [{{ keys | join(" IS NULL, ") }} IS NULL] AS gaps
FROM {{ counts }}
ORDER BY gaps
