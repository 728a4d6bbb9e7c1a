-- One row per probe: the sample sd of all its scores, from the spread within each part and that between their means.
WITH totals AS (
    SELECT
        probe,
        sum(n) AS n,
        sum(n * mean) / sum(n) AS mean
    FROM {{ found }}
    GROUP BY probe
)

SELECT
    found.probe,
    sqrt(sum(found.squares + found.n * (found.mean - totals.mean) ** 2) / (min(totals.n) - 1)) AS sd
FROM {{ found }} AS found
INNER JOIN totals ON found.probe = totals.probe
GROUP BY found.probe
