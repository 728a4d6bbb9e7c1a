-- The groups that a table lists, in order, with their places closed up.
SELECT * REPLACE (row_number() OVER (ORDER BY leader) - 1 AS place)
FROM {{ groups }}
WHERE leader IN (SELECT chosen.leader FROM {{ chosen }} AS chosen)
ORDER BY leader
