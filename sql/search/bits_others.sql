-- One row per attacked group that was not chosen.
SELECT leader
FROM {{ probes }}
ANTI JOIN {{ chosen }} USING (leader) -- noqa: ST07
