-- One row per cell that holds a score: a knot, at `cut`, of a line that rises from the least score to the greatest.
-- A cell's commonest score is its knot, and so keeps its rank, but the two ends always are.
WITH runs AS (
    SELECT
        *,
        {{ cell }} AS cell,
        lowest IN ({{ low | literal }}, (SELECT max(every.lowest) FROM {{ runs }} AS every)) AS is_end
    FROM {{ runs }}
),

knots AS (
    SELECT
        cell,
        arg_max(lowest, (is_end, n, lowest)) AS lowest,
        arg_max(level, (is_end, n, lowest)) AS level
    FROM runs
    GROUP BY cell
)

SELECT
    cell,
    lowest AS cut,
    lowest AS highest,
    {{ (1 - tilt) | literal }} * level + {{ (tilt / width) | literal }} * (lowest - {{ low | literal }}) AS level
FROM knots
