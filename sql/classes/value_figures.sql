-- One row: a sensitive column over the whole table.
SELECT
    count(*) AS n_values,
    sum(n_value) AS n_known,
    max(n_value) / sum(n_value) AS guess_baseline
FROM {{ values }}
