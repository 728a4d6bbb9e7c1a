-- A bit for each letter of a text, and another for each repeat of it. Different letters may share a bit.
SELECT
    list_bit_or([
        1::BIGINT << (unicode({{ text }}[i]) + 26 * len(string_split(left({{ text }}, i), {{ text }}[i]))) % 63
        FOR i IN generate_series(1, length({{ text }}))
    ])
