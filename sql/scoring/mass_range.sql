-- One row: the least and the greatest mass of a side's histograms.
SELECT
    min(mass) AS low,
    max(mass) AS high
FROM {{ masses }}
