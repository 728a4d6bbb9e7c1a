-- One row: how many rows name an item that their person has already.
SELECT coalesce(sum(n_rows - n_people), 0) AS n
FROM {{ counts }}
