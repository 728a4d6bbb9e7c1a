-- A row is a hash of the keys that several rows have. A row with any other hash is surely alone in its class.
SELECT {{ fingerprint }} AS fingerprint
FROM {{ table }}
GROUP BY ALL
HAVING count(*) > 1
