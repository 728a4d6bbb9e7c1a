-- A row for each column of the files, with its name and the type that holds it in all of them.
DESCRIBE
SELECT * FROM read_parquet({{ paths | literal }}, union_by_name = TRUE, hive_partitioning = FALSE)
