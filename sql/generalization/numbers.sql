-- One row per distinct text of a column of numbers or dates, with its number.
WITH written AS (
    SELECT DISTINCT
        {{ text }} AS text,
        {{ number }} AS number
    FROM {{ records }}
)

SELECT
    labels.label,
    written.number
FROM written
INNER JOIN {{ labels }} AS labels ON written.text = labels.text
