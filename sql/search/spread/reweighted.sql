-- The listed groups of candidates, in order, each standing for the share n of all.
SELECT pool.* REPLACE (weights.n AS n)
FROM {{ pool }} AS pool
INNER JOIN {{ weights }} AS weights ON pool.leader = weights.leader
ORDER BY pool.leader
