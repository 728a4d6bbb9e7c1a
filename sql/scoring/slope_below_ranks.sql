-- One row: the slope of the steepest line from the least score that no level falls below, less a little for rounding.
SELECT 0.999999 * min(level / nullif(highest - {{ low | literal }}, 0)) AS slope
FROM {{ steps }}
