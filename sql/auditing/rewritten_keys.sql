-- One row for each of the `paired` records, each of its columns and each way that gives it a key.
WITH cells AS (
    SELECT
        turn,
        unnest(range({{ texts | length }})) AS place,
        unnest([{{ texts | join(", ") }}]) AS cell
    FROM {{ paired }}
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
