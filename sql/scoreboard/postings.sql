-- One row per item and combination of values, with the list of the people who have it, once for each of their rows.
SELECT
    * EXCLUDE ("key"),
    list("key") AS "keys"
FROM {{ events }}
GROUP BY ALL
