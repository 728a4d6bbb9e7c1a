-- One row per attacked group in a run of leaves, with the `reach` that its leaf's neighbours on the curve allow.
-- The true pair and any one other candidate bound the second best, so only those that beat the true pair are ranked.
WITH leaves AS MATERIALIZED (
    SELECT * FROM {{ homes }}
    WHERE place >= {{ start }} AND place < {{ stop }}
),

attacked AS MATERIALIZED (
    SELECT * FROM {{ probes }}
    WHERE parent >= {{ start }} AND parent < {{ stop }}
),

neighbours AS (
    SELECT
        COLUMNS('^(raw|anon)_.*'),
        around.leaf
    FROM {{ pool }} AS pool
    INNER JOIN (
        SELECT
            place AS leaf,
            (home + unnest(range({{ home_size }})))::INTEGER AS seat
        FROM leaves
    ) AS around ON pool.place = around.seat
),

aiming AS (
    SELECT
        *,
        {{ truth }} AS truth,
        3 * slack(truth, {{ ties }}) AS room,
        coalesce(truth - room, 'Infinity'::DOUBLE) AS truth_low,
        coalesce(truth + room, 'Infinity'::DOUBLE) AS truth_high
    FROM attacked
),

tried AS (
    SELECT
        place,
        min(score, {{ n_lowest }}) FILTER (score < truth_low) AS lowest,
        min(score + (score <= truth_high)::DOUBLE * 1e300) AS next_worse,
        if({{ home_size }} >= {{ n_lowest }}, max(score), NULL) AS worst
    FROM (
        SELECT
            aiming.*,
            {{ distance }}::DOUBLE AS score
        FROM aiming
        INNER JOIN neighbours ON aiming.parent = neighbours.leaf
        {{ joins }}
    )
    GROUP BY place
),

bounds AS (
    SELECT
        attacked.*,
        coalesce(tried.lowest[2], if(tried.lowest[1] IS NULL, least(tried.next_worse, tried.worst), {{ truth }}))
            AS second_bound,
        coalesce(tried.lowest[{{ depth }}], tried.worst) AS deepest_bound
    FROM tried
    INNER JOIN attacked ON tried.place = attacked.place
)

SELECT
    * EXCLUDE (second_bound, deepest_bound),
    {{ reach }} AS reach
FROM bounds
