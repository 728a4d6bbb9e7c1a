-- One row per leaf of probes: its box, and where the `size` candidates that lie around it on the curve begin.
SELECT
    probes.*,
    least(
        greatest(coalesce((pool.first_place + pool.last_place + 1) // 2, 0) - {{ size // 2 }}, 0),
        {{ n_pool - size }}
    ) AS home
FROM {{ probe_leaves }} AS probes
ASOF LEFT JOIN {{ pool_leaves }} AS pool ON probes.code // 2 + probes.last_code // 2 >= pool.code
ORDER BY probes.place
