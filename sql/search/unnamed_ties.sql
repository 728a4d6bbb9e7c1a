-- As tied_probes.sql, without the groups whose best candidates are known by name already.
SELECT leader
FROM {{ tied }}
WHERE leader NOT IN (SELECT named.probe FROM {{ named }} AS named)
