-- One row per seed and record that drew its true pair from among several tied for the best score.
SELECT
    seeds.seed,
    summary.record
FROM {{ summary }} AS summary
CROSS JOIN (SELECT unnest({{ seeds | literal }})::BIGINT AS seed) AS seeds
WHERE summary.better = 0 AND summary.alike > 1 AND uniform(seeds.seed, summary.record) * summary.alike < 1
