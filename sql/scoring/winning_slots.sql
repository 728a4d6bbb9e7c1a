-- One row per record and item that is its min-hash in some slot: those slots as bits, in 64-bit words.
SELECT
    {% for i in range(n_words) %}
    bit_or(if(slot // 64 = {{ i }}, 1::UBIGINT << (slot % 64)::UBIGINT, 0)) AS word_{{ i }},
    {% endfor %}
    record AS key,
    value AS item
FROM {{ signatures }}
GROUP BY record, value
ORDER BY record, value
