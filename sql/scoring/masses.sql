-- One row per record: its distance from an empty histogram. Whole numbers are summed, so nothing rounds.
SELECT
    key AS record,
    sum(n ** {{ power }}) / min(unit) ** {{ power }} AS mass
FROM {{ bars }}
GROUP BY key
