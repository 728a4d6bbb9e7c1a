-- One row per attacked group and row of its key in the long table, in order. `key` becomes the group's leader.
SELECT own.* REPLACE (probes.leader AS key) -- noqa: RF04
FROM {{ own_items }} AS own
INNER JOIN {{ probes }} AS probes ON own.key = probes.{{ key }}
ORDER BY probes.leader
