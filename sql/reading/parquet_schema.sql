-- A row for each field of the file, depth first, under the name that the file gives it.
SELECT
    name,
    num_children
FROM parquet_schema({{ path | literal }})
