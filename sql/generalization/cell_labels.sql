-- One row per cell of RAW values and label that holds it.
WITH cells AS (
    SELECT DISTINCT cell FROM {{ cells }}
)

SELECT
    cells.cell,
    runs.label
FROM cells
INNER JOIN {{ runs }} AS runs ON cells.cell BETWEEN runs.first_code AND runs.last_code
