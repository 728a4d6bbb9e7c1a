-- One row: how many sites have no position, and how many have several.
SELECT
    count(*) FILTER (n_positions = 0) AS nowhere,
    count(*) FILTER (n_positions > 1) AS ambiguous
FROM {{ sites }}
