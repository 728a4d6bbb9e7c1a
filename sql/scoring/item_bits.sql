-- One row per record: a bit for each item that it has and both sides know, in 64-bit words.
SELECT
    {% for i in range(n_words) %}
    bit_or(if(common.place // 64 = {{ i }}, 1::UBIGINT << (common.place % 64)::UBIGINT, 0)) AS word_{{ i }},
    {% endfor %}
    items.record
FROM {{ items }} AS items
LEFT JOIN {{ common }} AS common ON items.item = common.item
GROUP BY items.record
