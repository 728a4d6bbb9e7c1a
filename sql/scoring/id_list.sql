-- One row per record: its number and its id as text.
SELECT
    record,
    id::VARCHAR AS id
FROM {{ records }}
