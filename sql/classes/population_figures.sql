-- One row: risk against the population. The data is taken to be part of it, so a class that the population lacks,
-- or has too few of, counts as wholly present: the cautious reading.
WITH classes AS (
    SELECT
        class_size,
        n_records,
        n_population,
        greatest(n_population, class_size) AS population_size
    FROM {{ profile }}
)

SELECT
    min(population_size) FILTER (WHERE n_records > 0) AS k_map,
    1 / k_map AS journalist_risk,
    fsum(n_records / population_size) / nullif(sum(n_records), 0) AS marketer_risk,
    min(class_size / population_size) AS delta_min,
    max(class_size / population_size) AS delta_max,
    coalesce(sum(n_records) FILTER (WHERE n_population < class_size), 0) AS n_outside_population
FROM classes
