-- One row per record of either side, with its block in one pass: the records that agree on every key, NULL with NULL.
-- The blocks of different passes get different numbers.
SELECT
    key_1.is_raw,
    key_1.record,
    {{ number }} + {{ n_passes }} * dense_rank() OVER (
        ORDER BY
        {% for _ in keys %}
            key_{{ loop.index }}.value{{ "," if not loop.last }}
        {% endfor %}
    ) AS block
FROM {{ keys[0] }} AS key_1
{% for values in keys[1:] %}
INNER JOIN {{ values }} AS key_{{ loop.index + 1 }}
    ON key_1.is_raw = key_{{ loop.index + 1 }}.is_raw AND key_1.record = key_{{ loop.index + 1 }}.record
{% endfor %}
