-- A row is a static column that varies within some people, by its place among the static columns.
WITH variations AS (
    SELECT unnest(varies) AS place
    FROM {{ people }}
)

SELECT
    place,
    count(*) AS n_people
FROM variations
WHERE place IS NOT NULL
GROUP BY place
ORDER BY place
