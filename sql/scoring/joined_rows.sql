-- One row: how many rows a join of the two sides on their items would give.
WITH holders AS (
    SELECT
        item,
        count(*) AS n
    FROM {{ raw }}
    GROUP BY item
)

SELECT coalesce(sum(holders.n), 0) AS n
FROM {{ anon }} AS anon
INNER JOIN holders ON anon.item = holders.item
