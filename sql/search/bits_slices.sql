-- One row per slice: a run of chosen groups with about `size` postings between them, and their most slots.
-- The number of slices is even, to keep two cores busy.
WITH work AS (
    SELECT
        *,
        sum(n_postings) OVER (ORDER BY leader) - 1 AS so_far,
        sum(n_postings) OVER () AS n_all
    FROM {{ chosen }}
)

SELECT
    min(leader) AS "first",
    max(leader) AS "last",
    greatest(max(n_slots), 3) AS width
FROM work
GROUP BY floor(so_far / n_all * 2 * ceil(n_all / {{ size }} / 2))
ORDER BY "first"
