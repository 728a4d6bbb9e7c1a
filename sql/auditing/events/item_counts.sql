-- One row per person and item: how many of their events name it, and what share of their events those are.
SELECT
    "key",
    item,
    count(*) AS n,
    n / sum(count(*)) OVER (PARTITION BY "key") AS share
FROM {{ events }}
GROUP BY "key", item
