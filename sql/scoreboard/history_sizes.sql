-- One row per person with an item that the attacker may know of: how many such items they have.
SELECT
    "key",
    count(DISTINCT item) AS n_items
FROM {{ events }}
GROUP BY "key"
