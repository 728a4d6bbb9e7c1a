-- The rows that have an id.
SELECT *
FROM {{ rows }}
WHERE {{ id }} IS NOT NULL
