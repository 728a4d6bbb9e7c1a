-- A row is a class of the data or of the population, with its number of records in each.
WITH both_tables AS (
    SELECT
        {{ keys | join(", ") }},
        n,
        {{ weight }} AS weight,
        0 AS n_population
    FROM {{ classes }}
    UNION ALL
    SELECT
        {{ keys | join(", ") }},
        0 AS n,
        0 AS weight,
        n AS n_population
    FROM {{ population }}
)

SELECT
    {{ keys | join(", ") }},
    sum(n)::BIGINT AS n,
    sum(weight) AS weight,
    sum(n_population)::BIGINT AS n_population
FROM both_tables
GROUP BY ALL
