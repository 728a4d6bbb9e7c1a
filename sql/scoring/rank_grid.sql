-- One row: where the runs start and how far they reach, and the `unit` of score below which few pairs lie.
WITH origin AS (
    SELECT min(lowest) AS low FROM {{ runs }}
)

SELECT
    min(origin.low) AS low,
    max(runs.highest) - min(origin.low) AS width,
    min(runs.lowest - origin.low) FILTER (runs.lowest > origin.low AND runs.level >= 0.001) AS unit
FROM {{ runs }} AS runs
CROSS JOIN origin
