-- One row: the least and the greatest score of any pair.
SELECT
    min(if(n_contained > 0, 1 - 1 / n_contained, 1)) AS low,
    max(if(n_contained = n_candidates, 1 - 1 / n_contained, 1)) AS high
FROM {{ counts }}
