-- A seeded sample of the groups, in order, with their places closed up.
WITH drawn AS (
    SELECT *
    FROM {{ groups }}
    ORDER BY draw({{ seed }}, leader)
    LIMIT {{ size }}
)

SELECT * REPLACE (row_number() OVER (ORDER BY leader) - 1 AS place)
FROM drawn
ORDER BY leader
