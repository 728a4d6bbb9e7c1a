-- One row per item and combination of values, with the list of the people who have it, once for each of their rows.
-- `posting` numbers the rows in no fixed order.
WITH lists AS (
    SELECT
        * EXCLUDE ("key"),
        list("key") AS "keys"
    FROM {{ events }}
    GROUP BY ALL
)

SELECT
    *,
    (row_number() OVER ())::INTEGER AS posting
FROM lists
