-- One row: 1 if the candidate that is best most often is an attacked record's true pair, else 0.
-- Among equals the lowest id wins, and a group of candidates is named by its lowest.
WITH favourite AS (
    SELECT candidate
    FROM {{ votes }}
    GROUP BY candidate
    ORDER BY sum(votes) DESC, candidate ASC
    LIMIT 1
)

SELECT count(*) AS n
FROM favourite
INNER JOIN {{ truth }} AS truth ON favourite.candidate = truth.{{ other.name }}_record
INNER JOIN {{ summary }} AS summary ON truth.{{ side.name }}_record = summary.record
