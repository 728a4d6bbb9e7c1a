-- The undecided records among those listed.
SELECT record
FROM {{ standings }}
WHERE is_undecided AND record IN (SELECT listed.record FROM {{ only }} AS listed)
