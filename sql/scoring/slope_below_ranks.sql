-- One row: the slope of the steepest line from the least score that no level falls below, less a little for rounding.
-- The line rises for `width` and is flat from there on.
WITH rising AS (
    SELECT
        level,
        highest - {{ low | literal }} AS distance
    FROM {{ steps }}
    WHERE distance <= {{ width | literal }}
)

SELECT 0.999999 * coalesce(least(min(level / nullif(distance, 0)), max(level) / {{ width | literal }}), 0) AS slope
FROM rising
