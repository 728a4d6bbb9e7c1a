-- A row is one of the few points that are costly to start a search from. Ties at the cut change no result.
SELECT
    point,
    n_benches
FROM {{ crowds }}
WHERE n_benches > {{ threshold }}
ORDER BY n_benches DESC
LIMIT 100000
