-- As pairs.sql, for the pairs that share a block.
WITH attacked AS NOT MATERIALIZED (
    SELECT * FROM {{ probes }}
    WHERE place >= {{ start }} AND place < {{ stop }}
),

links AS (
    SELECT {{ "DISTINCT" if overlapping }}
        probe_blocks.record AS probe,
        pool_blocks.record AS candidate
    FROM {{ pool_blocks }} AS pool_blocks
    INNER JOIN {{ probe_blocks }} AS probe_blocks ON pool_blocks.block = probe_blocks.block
    WHERE probe_blocks.record IN (SELECT attacked.leader FROM attacked)
)

SELECT
    links.probe,
    attacked.n AS n_attacked,
    attacked.true_score,
    'Infinity'::DOUBLE AS reach,
    links.candidate,
    pool.n,
    {{ distance }}::DOUBLE AS score
FROM links
INNER JOIN attacked ON links.probe = attacked.leader
INNER JOIN {{ pool }} AS pool ON links.candidate = pool.leader
{{ joins }}
-- The blocks are stored in no fixed order, and sums must not depend on it.
ORDER BY links.probe, links.candidate
