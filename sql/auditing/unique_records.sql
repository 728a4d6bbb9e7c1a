-- The records that no other equals on the values. Missing equals missing.
SELECT min(record) AS record
FROM {{ records }}
GROUP BY {{ values | join(", ") }}
HAVING count(*) = 1
