-- One row per group that still has members, in order, with its size and place brought up to date.
WITH sizes AS (
    SELECT
        leader,
        count(*)::INTEGER AS n
    FROM {{ members }}
    GROUP BY leader
)

SELECT whole.* REPLACE (sizes.n AS n, row_number() OVER (ORDER BY whole.leader) - 1 AS place)
FROM {{ groups }} AS whole
INNER JOIN sizes ON whole.leader = sizes.leader
ORDER BY whole.leader
