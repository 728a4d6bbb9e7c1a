-- One row: how many records have a feature below 0.
SELECT count(*) FILTER ({{ feature.value }} < 0) AS n
FROM {{ feature.table }}
