-- One row: the pairs, counted once for each block that they share, and the ANON records that are in any.
WITH raw_sizes AS (
    SELECT
        block,
        count(*) AS n
    FROM {{ raw }}
    GROUP BY block
)

SELECT
    coalesce(sum(raw_sizes.n), 0) AS n_pairs,
    count(DISTINCT anon.record) AS n_scored
FROM {{ anon }} AS anon
INNER JOIN raw_sizes ON anon.block = raw_sizes.block
