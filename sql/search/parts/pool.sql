-- One part of the groups of candidates, in order, with their places counted from 0.
SELECT * REPLACE (place - {{ start }} AS place)
FROM {{ pool }}
WHERE place >= {{ start }} AND place < {{ stop }}
ORDER BY place
