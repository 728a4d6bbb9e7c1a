-- One row for each of the first `size` true pairs, each of one side's columns and each way that gives it a key.
WITH cells AS (
    SELECT
        folds.turn,
        unnest(range({{ texts | length }})) AS place,
        unnest([{{ texts | join(", ") }}]) AS cell
    FROM {{ side.records }} AS records
    INNER JOIN {{ folds }} AS folds ON records.record = folds.{{ "raw_record" if side.name == "raw" else "record" }}
    WHERE folds.turn < {{ size }}
),

keyed AS (
    SELECT
        turn,
        place,
        unnest(range({{ keys | length }})) AS way,
        unnest([{{ keys | join(", ") }}]) AS rewritten
    FROM cells
)

SELECT * FROM keyed
WHERE rewritten IS NOT NULL
