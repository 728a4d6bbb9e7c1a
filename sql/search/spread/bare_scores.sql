-- One row per pair, with its score alone.
SELECT
    probe,
    candidate,
    score
FROM ({{ pairs }})
