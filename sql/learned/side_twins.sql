-- The rows of twins.sql for one side.
SELECT *
FROM {{ rows }}
WHERE is_raw = {{ is_raw | literal }}
