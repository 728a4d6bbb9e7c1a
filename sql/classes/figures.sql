-- One row: the figures of the whole table. With no records, the counts are 0 and the rest NULL.
SELECT
    coalesce(sum(n_records), 0) AS n_records,
    coalesce(sum(n_classes), 0) AS n_classes,
    coalesce(sum(n_records) FILTER (WHERE class_size = 1), 0) AS n_unique,
    coalesce(sum(n_records) FILTER (WHERE underweight), 0) AS n_underweight,
    min(class_size) AS k,
    sum(if(class_size = 1, n_records, 0)) / sum(n_records) AS unicity,
    max(risk) AS max_risk,
    -- Rounding in the sum must not lift the mean of equal risks over them.
    least(fsum(n_records * risk) / sum(n_records), max(risk)) AS mean_risk,
    sum(if(risk > {{ threshold | literal }}, n_records, 0)) / sum(n_records) AS share_above_threshold
FROM {{ profile }}
WHERE n_records > 0
