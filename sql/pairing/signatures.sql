-- One row per record of the slice and slot: the record's item that hashes lowest there.
-- A slot's hash is a bijection, so two items never tie.
WITH mixed AS MATERIALIZED (
    SELECT
        record,
        item,
        mix(item) AS bits
    FROM {{ items }}
    WHERE record >= {{ start }} AND record < {{ stop }}
),

slots AS MATERIALIZED (
    SELECT
        range::INTEGER AS slot,
        draw({{ seed }}, range) AS salt
    FROM range({{ n_hash }})
)

SELECT
    mixed.record,
    slots.slot,
    arg_min(mixed.item, mix(mixed.bits + slots.salt)) AS value
FROM mixed
CROSS JOIN slots
GROUP BY mixed.record, slots.slot
