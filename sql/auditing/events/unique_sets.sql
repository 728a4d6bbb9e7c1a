-- The people whose set of items nobody else has.
WITH item_sets AS (
    SELECT
        "key",
        list(item ORDER BY item) AS items
    FROM {{ counts }}
    GROUP BY "key"
)

SELECT min("key") AS record
FROM item_sets
GROUP BY items
HAVING count(*) = 1
