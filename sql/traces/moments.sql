-- A row is a distinct moment, counted from 0 in sorted order.
WITH moments AS (
    SELECT DISTINCT {{ parts | join(', ') }}
    FROM {{ located }}
)

SELECT
    *,
    row_number() OVER (ORDER BY {{ parts | join(', ') }}) - 1 AS moment
FROM moments
