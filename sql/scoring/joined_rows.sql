-- One row: how many rows a join of the two sides on their items would give.
SELECT coalesce(sum(n_pairs), 0) AS n
FROM {{ common }}
