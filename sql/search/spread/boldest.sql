-- The `size` attacked groups whose best candidate seems to stand out most.
-- None, if they are so nearly all right that no order among them could move the precision by half a point.
WITH boldest AS (
    SELECT
        summary.probe,
        (summary.second_best - summary.best) / spread.sd AS lead,
        summary.better IS DISTINCT FROM 0 AS is_wrong
    FROM {{ summary }} AS summary
    INNER JOIN {{ spread }} AS spread ON summary.probe = spread.probe
    WHERE summary.second_best > summary.best
    ORDER BY lead DESC, summary.probe ASC
    LIMIT {{ size }}
),

placed AS (
    SELECT
        *,
        row_number() OVER (ORDER BY lead DESC, probe ASC) AS place
    FROM boldest
)

SELECT probe AS leader
FROM placed
QUALIFY sum(is_wrong::INTEGER * (1000000 // place)) OVER () >= 5000
