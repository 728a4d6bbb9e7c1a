-- One row per box, as the long table of an overlap in which each box is its own only item.
SELECT
    box AS key,
    box AS item
FROM {{ anon }}
WHERE record = box
ORDER BY box
