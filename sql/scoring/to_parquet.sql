-- Streams the rows of listing.sql into a file.
COPY (SELECT * FROM {{ listing }}) TO {{ path | literal }} (FORMAT parquet)
