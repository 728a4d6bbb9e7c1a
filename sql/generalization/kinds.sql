-- One row per point in any box: its boxes, and its kind, which is the first point in just those boxes.
WITH listed AS (
    SELECT
        point,
        list_sort(list(box)) AS boxes
    FROM {{ found }}
    GROUP BY point
),

firsts AS (
    SELECT
        boxes,
        min(point) AS kind
    FROM listed
    GROUP BY boxes
)

SELECT
    listed.point,
    listed.boxes,
    firsts.kind
FROM listed
INNER JOIN firsts ON listed.boxes = firsts.boxes
