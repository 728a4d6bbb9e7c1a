-- A row is a class size that occurs, with how many classes and records have it.
SELECT
    class_size,
    sum(n_classes)::BIGINT AS n_classes,
    sum(n_records)::BIGINT AS n_records
FROM {{ profile }}
WHERE n_records > 0
GROUP BY class_size
ORDER BY class_size
