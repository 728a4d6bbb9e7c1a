-- One row: how many rows are in only one of two queries.
WITH one AS ({{ one }}),

other AS ({{ other }}),

shared AS (
    SELECT * FROM one
    INTERSECT
    SELECT * FROM other
)

SELECT (SELECT count(*) FROM one) + (SELECT count(*) FROM other) - 2 * (SELECT count(*) FROM shared) AS n
