-- One row per attacked group: the closer estimate of its sd where there is one.
SELECT
    rough.probe,
    coalesce(refined.sd, rough.sd) AS sd
FROM {{ rough }} AS rough
LEFT JOIN {{ refined }} AS refined ON rough.probe = refined.probe
