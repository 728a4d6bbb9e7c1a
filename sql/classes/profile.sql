-- A row stands for the classes that are alike in size, risk and population. The order is fixed, for the sums to come.
-- A class that only the population has counts no records.
SELECT
    class_size,
    risk,
    n_population,
    underweight,
    count(*) FILTER (WHERE n_own > 0) AS n_classes,
    sum(n_own)::BIGINT AS n_records
FROM {{ risks }}
GROUP BY ALL
ORDER BY ALL
