-- One row per attacked group in a run of leaves, with the `reach` that its leaf's neighbours on the curve allow.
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

tried AS (
    SELECT
        attacked.place,
        min({{ distance }}::DOUBLE, {{ n_lowest }}) AS lowest
    FROM attacked
    INNER JOIN neighbours ON attacked.parent = neighbours.leaf
    {{ joins }}
    GROUP BY attacked.place
)

SELECT
    attacked.*,
    {{ reach }} AS reach
FROM tried
INNER JOIN attacked ON tried.place = attacked.place
