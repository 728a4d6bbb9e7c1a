-- As rank_steps.sql, from sampled pairs: one row per knot of a rising line from the least score to the greatest.
-- `slope` leads to the next knot and is positive, so scores that the sample lacks keep their order and never tie.
WITH levels AS (
    SELECT
        lowest,
        (n_below + n / 2) / n_pairs AS level
    FROM {{ runs }}
),

-- Knots lie densest among the close pairs. A common score has a stretch to itself, and its neighbours stay too.
stretches AS (
    SELECT
        unnest([min(lowest), max(lowest)]) AS lowest,
        unnest([min(level), max(level)]) AS level
    FROM levels
    GROUP BY floor({{ n_knots // 2 }} * sqrt(level))
),

knots AS (
    SELECT * FROM stretches
    UNION
    SELECT
        {{ low | literal }} AS lowest,
        0 AS level
    WHERE {{ low | literal }} < (SELECT min(lowest) - slack(min(lowest), {{ ties }}) FROM stretches)
    UNION
    SELECT
        {{ high | literal }} AS lowest,
        1 AS level
    WHERE {{ high | literal }} > (SELECT max(lowest) + slack(max(lowest), {{ ties }}) FROM stretches)
)

SELECT
    if(row_number() OVER rising = 1, '-Infinity'::DOUBLE, lowest) AS start,
    lowest,
    lowest AS highest,
    level,
    coalesce((lead(level) OVER rising - level) / (lead(lowest) OVER rising - lowest), 0) AS slope
FROM knots
WINDOW rising AS (ORDER BY lowest)
