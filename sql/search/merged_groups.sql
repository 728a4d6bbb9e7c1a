-- One row per group of records with equal features, in order.
WITH sizes AS (
    SELECT
        leader,
        count(*)::INTEGER AS n
    FROM {{ members }}
    GROUP BY leader
)

SELECT
    records.* EXCLUDE (record, place),
    sizes.leader,
    sizes.n,
    row_number() OVER (ORDER BY sizes.leader) - 1 AS place
FROM sizes
INNER JOIN {{ records }} AS records ON sizes.leader = records.record
ORDER BY sizes.leader
