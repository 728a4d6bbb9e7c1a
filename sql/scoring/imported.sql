-- One row per row of another tool's score table, with record numbers for its ids.
WITH given AS (
    SELECT
        {{ linkage.raw.id.value }} AS raw_id,
        {{ linkage.anon.id.value }} AS anon_id,
        {{ score }} AS score
    FROM {{ rows }}
)

SELECT
    raw.record AS raw_record,
    anon.record AS anon_record,
    given.score
FROM given
INNER JOIN {{ linkage.raw.records }} AS raw ON given.raw_id = raw.id
INNER JOIN {{ linkage.anon.records }} AS anon ON given.anon_id = anon.id
ORDER BY anon_record, raw_record
