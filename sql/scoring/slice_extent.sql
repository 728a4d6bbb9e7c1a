-- One row per slice of the pairs: its least and greatest score.
SELECT
    min(score) AS low,
    max(score) AS high
FROM ({{ near }})
