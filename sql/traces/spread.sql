-- One row: the number of benches that the visitors of a typical visit sit on.
SELECT sum(crowd::BIGINT * n_benches) / sum(crowd) AS n_benches
FROM {{ crowds }}
