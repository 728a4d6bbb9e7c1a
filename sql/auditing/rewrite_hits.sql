-- One row per released column, RAW column and way, best first: how many true pairs agree, and how many false ones.
-- The keys of the ways `inside` agree when the released one holds the other.
WITH released AS (
    SELECT
        *,
        unnest([TRUE, FALSE]) AS is_true
    FROM {{ anon }}
)

SELECT
    released.place AS anon_column,
    known.place AS raw_column,
    known.way,
    count(*) FILTER (released.is_true) AS n_true,
    count(*) - n_true AS n_false
FROM released
INNER JOIN {{ raw }} AS known
    ON released.way = known.way AND if(released.is_true, released.turn, (released.turn + 1) % {{ size }}) = known.turn
WHERE
    if(
        list_contains({{ inside | literal }}, known.way),
        contains(released.rewritten, known.rewritten),
        released.rewritten = known.rewritten
    )
GROUP BY released.place, known.place, known.way
ORDER BY n_true - n_false DESC, known.way ASC, raw_column ASC, anon_column ASC
