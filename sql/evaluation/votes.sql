-- One row per group of candidates: how many attacked records of the slice have it best or tied best.
WITH near AS (
    {{ near | indent(4) }}
)

SELECT
    near.candidate,
    sum(probes.n)::BIGINT AS votes
FROM near
INNER JOIN {{ summary }} AS summary ON near.probe = summary.probe
INNER JOIN {{ probes }} AS probes ON near.probe = probes.leader
WHERE tied(near.score, summary.best, {{ ties }})
GROUP BY near.candidate
