-- One row per record of either side and band of the slice. Its block is the records with the same hashes in that band.
WITH signatures AS (
    SELECT
        *,
        TRUE AS is_raw
    FROM {{ raw }}
    UNION ALL
    SELECT
        *,
        FALSE AS is_raw
    FROM {{ anon }}
),

bands AS (
    SELECT
        {% for i in places %}
        min(if(slot % {{ width }} = {{ i }}, value, NULL)) AS hash_{{ i }},
        {% endfor %}
        is_raw,
        record,
        slot // {{ width }} AS band
    FROM signatures
    WHERE slot >= {{ start * width }} AND slot < {{ stop * width }}
    GROUP BY is_raw, record, band
)

SELECT
    is_raw,
    record,
    band + {{ n_bands }} * dense_rank() OVER (
        ORDER BY band, hash_{{ places | join(", hash_") }}
    ) AS block
FROM bands
