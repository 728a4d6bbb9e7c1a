-- One row: how many rows of visitors the chains from this range of seats would look at.
SELECT coalesce(sum(n_benches), 0) AS n_rows
FROM {{ crowds }}
WHERE
    point IN (
        SELECT unnest([point_{{ steps | join(', point_') }}])
        FROM {{ chains }} AS chains
        WHERE chains.seat >= {{ start }} AND chains.seat < {{ stop }} AND chains.most > 1
    )
