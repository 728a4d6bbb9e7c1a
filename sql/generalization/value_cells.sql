-- One row per distinct RAW value, with the first code of the stretch around it in which no run begins or ends.
WITH edges AS (
    SELECT unnest([first_code, last_code + 1]) AS cell FROM {{ runs }}
    UNION
    SELECT 0 AS cell
)

SELECT
    raw.text,
    edges.cell
FROM {{ raw_values }} AS raw
ASOF INNER JOIN edges ON raw.code >= edges.cell
