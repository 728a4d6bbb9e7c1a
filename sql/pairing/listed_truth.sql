-- One row per true pair that the truth table lists. An id that is in neither table lists no pair.
WITH labels AS (
    SELECT
        {{ raw_label }} AS raw_label,
        {{ anon_label }} AS anon_label
    FROM {{ listed }}
)

SELECT
    raw.record AS raw_record,
    anon.record AS anon_record
FROM labels
INNER JOIN {{ raw }} AS raw ON labels.raw_label = raw.label
INNER JOIN {{ anon }} AS anon ON labels.anon_label = anon.label
