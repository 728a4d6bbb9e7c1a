-- One row: the limits that DuckDB chose for this machine.
SELECT
    current_setting('memory_limit') AS memory_limit,
    current_setting('threads') AS cores
