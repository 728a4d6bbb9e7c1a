-- The level of two texts, or 0 at once where under two fifths of the released text's letter pairs are in the other.
SELECT if(
    5 * bit_count({{ raw_sketch }} & {{ anon_sketch }})::INTEGER >= 2 * bit_count({{ anon_sketch }})::INTEGER,
    {{ level }},
    0
)
