-- 1 minus the Tversky similarity of two sets of known sizes.
-- The divisor is below 1 only when nothing is shared, and 0/0 is 0.
SELECT 1 - {{ shared }} / greatest(
    {{ shared }}
    + {{ alpha | literal }} * ({{ raw }} - {{ shared }})
    + {{ beta | literal }} * ({{ anon }} - {{ shared }}),
    1
)
