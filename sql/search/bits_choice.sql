-- One row per attacked group whose slots are few, and whose postings are full enough for bitmaps to pay.
-- Where nearly all are full enough, the rest come along, as a second search would cost more.
WITH sizes AS (
    SELECT
        probe AS leader,
        count(*) AS n_slots,
        sum(len(postings)) AS n_postings,
        sum(n) >= {{ fewest_keys | literal }} * n_postings AS is_full
    FROM {{ slots }}
    GROUP BY probe
    HAVING count(*) <= {{ most_slots }}
)

SELECT * EXCLUDE (is_full)
FROM sizes
QUALIFY is_full OR avg(is_full::INTEGER) OVER () >= 0.8
