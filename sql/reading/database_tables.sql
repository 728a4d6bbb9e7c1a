-- A row for each table or view of an attached database, with the name by which a user asks for it.
SELECT
    table_schema,
    table_name,
    CASE WHEN table_schema = 'main' THEN table_name ELSE table_schema || '.' || table_name END AS name
FROM information_schema.tables
WHERE table_catalog = {{ database | literal }}
ORDER BY name
