-- One row per pair of keys and shared item: the most that any pair of their rows gains on it.
SELECT
    raw_key,
    anon_key,
    max(gain) AS gain
FROM (
    {{ gains | indent(4) }}
)
GROUP BY raw_key, anon_key, item
