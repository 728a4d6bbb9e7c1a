-- One row per ANON record: its partner (NULL if it has none), its turn in a seeded order, and its fold.
-- Records with a partner come first, and fill the folds one after another.
WITH turns AS (
    SELECT
        anon.record,
        truth.raw_record,
        row_number() OVER (ORDER BY truth.raw_record IS NULL, draw({{ seed }}, anon.record), anon.record) - 1 AS turn
    FROM {{ anon }} AS anon
    LEFT JOIN {{ truth }} AS truth ON anon.record = truth.anon_record
)

SELECT
    *,
    if(raw_record IS NULL, turn % {{ count }}, turn * {{ count }} // {{ n_true }})::INTEGER AS fold
FROM turns
ORDER BY turn
