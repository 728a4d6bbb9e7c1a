-- 64 bits, with one set for each pair of neighbouring letters, the text's two ends included.
SELECT list_bit_or([
    1::UBIGINT << (mix(unicode((' ' || {{ text }})[i]) * 65599 + unicode(({{ text }} || ' ')[i])) % 64)::UBIGINT
    FOR i IN range(1, length({{ text }}) + 2)
])
