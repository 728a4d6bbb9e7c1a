-- One row: the number of pairs, and of candidates in any pair, from the rows of pair_counts.sql.
SELECT
    coalesce(sum(n_pairs), 0) AS n_pairs,
    count(DISTINCT candidate) AS n_candidates
FROM {{ counts }}
