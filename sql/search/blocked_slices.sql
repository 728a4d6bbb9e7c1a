-- One row per slice: a run of attacked records with about `size` candidates between them.
WITH block_sizes AS (
    SELECT
        block,
        count(*) AS n
    FROM {{ pool_blocks }}
    GROUP BY block
),

work AS (
    SELECT
        probes.place,
        sum(sum(block_sizes.n)) OVER (ORDER BY probes.place) AS so_far
    FROM {{ probes }} AS probes
    INNER JOIN {{ probe_blocks }} AS probe_blocks ON probes.leader = probe_blocks.record
    INNER JOIN block_sizes ON probe_blocks.block = block_sizes.block
    GROUP BY probes.place
)

SELECT
    min(place) AS start,
    max(place) + 1 AS stop
FROM work
GROUP BY so_far // {{ size | int }}
ORDER BY start
