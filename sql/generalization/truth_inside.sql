-- One row per ANON record whose true pair lies inside it.
WITH true_keys AS MATERIALIZED (
    SELECT
        anon.record,
        anon.box,
        raw.kind
    FROM {{ truth }} AS truth
    INNER JOIN {{ inside.anon }} AS anon ON truth.anon_record = anon.record
    INNER JOIN {{ inside.raw }} AS raw ON truth.raw_record = raw.record
)

SELECT true_keys.record
FROM true_keys
INNER JOIN {{ inside.pairs }} AS pairs ON true_keys.kind = pairs.raw_key AND true_keys.box = pairs.anon_key
