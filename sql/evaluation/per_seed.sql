-- One row per seed, in the order given: the records found in that run. The rate is NULL when there was no trial.
WITH seeds AS (
    SELECT
        unnest({{ seeds | literal }})::BIGINT AS seed,
        unnest(range({{ seeds | length }})) AS turn
)

SELECT
    seeds.seed,
    {{ certain }} + count(hits.record) AS success,
    {{ trials }}::BIGINT AS trial,
    success / nullif(trial, 0) AS rate
FROM seeds
LEFT JOIN {{ hits }} AS hits ON seeds.seed = hits.seed
GROUP BY seeds.seed, seeds.turn
ORDER BY seeds.turn
