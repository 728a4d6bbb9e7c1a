-- One row: a whole number above any person's summed weights.
SELECT coalesce(max(total), 0) + 1 AS total
FROM (
    SELECT sum(ceil(weight * 16)) // 16 AS total
    FROM {{ weighted }}
    GROUP BY "key"
)
