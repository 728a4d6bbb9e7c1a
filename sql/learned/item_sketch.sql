-- One 64-bit word of a longer sketch, in which each item sets one bit.
SELECT coalesce(list_bit_or([
    1::UBIGINT << (spot % 64)
    FOR spot IN [md5_number_lower(item) FOR item IN {{ items }}]
    IF spot // 64 % {{ n_words }} = {{ word }}
]), 0)
