-- One row: the least and greatest score over all slices; both 0 when there is no pair.
SELECT
    coalesce(min(low), 0) AS low,
    coalesce(max(high), 0) AS high
FROM {{ parts }}
