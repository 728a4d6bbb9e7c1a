-- As sparse_counted.sql, from a slice of the stored rows of bits_counted.sql.
SELECT
    probe,
    true_score,
    'Infinity'::DOUBLE AS reach,
    if(n = 1, names[1], NULL) AS candidate,
    n,
    score
FROM {{ counted }}
WHERE probe >= {{ start }} AND probe < {{ stop }}
ORDER BY probe, pattern
