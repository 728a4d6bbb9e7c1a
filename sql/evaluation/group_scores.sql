-- One row per pair of groups in a slice: just what fills the solver's matrix.
SELECT
    probe,
    candidate,
    score
FROM ({{ pairs }})
