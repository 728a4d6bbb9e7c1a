-- The `size` attacked groups whose best candidate seems to stand out most.
-- None, if they are so nearly all right that no order among them could move the precision by half a point.
WITH boldest AS (
    SELECT
        probe,
        eccentricity,
        better IS DISTINCT FROM 0 AS is_wrong
    FROM {{ summary }}
    WHERE margin > 0 AND record = probe
    ORDER BY eccentricity DESC, probe ASC
    LIMIT {{ size }}
),

placed AS (
    SELECT
        *,
        row_number() OVER (ORDER BY eccentricity DESC, probe ASC) AS place
    FROM boldest
)

SELECT probe AS leader
FROM placed
QUALIFY sum(is_wrong::INTEGER * (1000000 // place)) OVER () >= 5000
