-- One row per candidate pair, under the ids that users gave.
WITH pairs AS (
    {{ pairs | indent(4) }}
)

SELECT
    raw.id AS "RAW_ROW_NUMBER",
    anon.id AS "ANON_ROW_NUMBER",
    {{ "0 - " if problem.plan.score_type == "similarity" }}pairs.score AS "SCORE"
FROM pairs
INNER JOIN {{ problem.pool.members }} AS raw_members ON pairs.candidate = raw_members.leader
INNER JOIN {{ problem.probes.members }} AS anon_members ON pairs.probe = anon_members.leader
INNER JOIN {{ linkage.raw.records }} AS raw ON raw_members.record = raw.record
INNER JOIN {{ linkage.anon.records }} AS anon ON anon_members.record = anon.record
