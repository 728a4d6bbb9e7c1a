-- One row per attacked group whose slots are few, and whose postings are full enough for bitmaps to pay.
SELECT
    probe AS leader,
    count(*) AS n_slots,
    sum(len(postings)) AS n_postings
FROM {{ slots }}
GROUP BY probe
HAVING count(*) <= {{ most_slots }} AND sum(n) >= {{ fewest_keys | literal }} * n_postings
