-- One row per pair of keys that share an item: their summed gains.
SELECT
    raw_key,
    anon_key,
    sum(gain) AS total
FROM (
    {{ gains | indent(4) }}
)
GROUP BY raw_key, anon_key
