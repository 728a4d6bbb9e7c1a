-- Opens a database file so that nothing in it can change.
ATTACH {{ path | literal }} AS {{ database }} (TYPE DUCKDB, READ_ONLY)
