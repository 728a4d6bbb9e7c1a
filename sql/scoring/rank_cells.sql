-- One row per cell: the last knot in it or before it, with the level and the slope on each side of that knot's `cut`.
WITH knots AS (
    SELECT
        cell,
        cut,
        level,
        coalesce(lag(level) OVER rising, level) AS level_before,
        coalesce((lead(level) OVER rising - level) / (lead(cut) OVER rising - cut), 0) AS slope,
        coalesce((level - lag(level) OVER rising) / (cut - lag(cut) OVER rising), 0) AS slope_before,
        coalesce(lead(cell) OVER rising, {{ n_cells }} + 2) AS next_cell
    FROM {{ knots }}
    WINDOW rising AS (ORDER BY cell)
)

SELECT
    * EXCLUDE (cell, next_cell),
    unnest(range(cell, next_cell))::INTEGER AS cell
FROM knots
