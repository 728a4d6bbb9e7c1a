-- The item of every event of either side.
SELECT item FROM {{ raw }}
UNION ALL
SELECT item FROM {{ anon }}
