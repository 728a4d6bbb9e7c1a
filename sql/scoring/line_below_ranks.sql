-- One row: the steepest line from the least score (`start`) that no level falls below, less a little for rounding.
WITH origin AS (
    SELECT min(lowest) AS start FROM {{ steps }}
)

SELECT
    min(origin.start) AS start,
    max(steps.highest - origin.start) AS width,
    0.999999 * min(steps.level / nullif(steps.highest - origin.start, 0)) AS slope
FROM {{ steps }} AS steps
CROSS JOIN origin
