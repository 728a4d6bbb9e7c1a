-- One side's record of each true pair in `turns`, with its `turn`.
SELECT
    turns.turn,
    records.*
FROM {{ side.records }} AS records
INNER JOIN {{ turns }} AS turns ON records.record = turns.{{ "raw_record" if side.name == "raw" else "record" }}
