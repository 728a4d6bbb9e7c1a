-- One row per record: its signature, 64 slots to a word, with a word for each binary digit of the slots' items.
SELECT
    {% for i in range(n_words) %}
    {% for digit in range(n_digits) %}
    bit_or(word_{{ i }} * ((item >> {{ digit }}) & 1)::UBIGINT) AS word_{{ i }}_{{ digit }},
    {% endfor %}
    {% endfor %}
    key AS record
FROM {{ slots }}
GROUP BY key
