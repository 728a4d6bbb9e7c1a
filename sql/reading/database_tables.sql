-- A row for each table or view of a database file, with the name by which a user asks for it.
SELECT CASE WHEN table_schema = 'main' THEN table_name ELSE table_schema || '.' || table_name END AS name
FROM information_schema.tables
WHERE table_catalog = current_database()
ORDER BY name
