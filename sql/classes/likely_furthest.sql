-- A row is one of the classes with the highest bounds on t. Which of several tied classes is kept does not matter.
SELECT
    {{ keys | join(", ") }},
    n_known
FROM {{ diversity }}
ORDER BY distance_bound DESC NULLS LAST
LIMIT {{ how_many }}
