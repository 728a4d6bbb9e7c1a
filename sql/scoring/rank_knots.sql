-- One row per cell that holds a score: a knot, at `cut`, of a line that rises from the least score to the greatest.
-- A cell's commonest score is its knot, and so keeps its rank; in the last cell it is the greatest.
WITH runs AS (
    SELECT
        *,
        {{ cell }} AS cell,
        lowest = (SELECT max(every.lowest) FROM {{ runs }} AS every) AS is_last
    FROM {{ runs }}
),

knots AS (
    SELECT
        cell,
        arg_max(lowest, (is_last, n, lowest)) AS lowest,
        arg_max(level, (is_last, n, lowest)) AS level
    FROM runs
    GROUP BY cell
)

SELECT
    cell,
    lowest AS cut,
    lowest AS highest,
    {{ (1 - tilt) | literal }} * level + {{ (tilt / width) | literal }} * (lowest - {{ low | literal }}) AS level
FROM knots
