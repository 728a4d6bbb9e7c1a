-- As pairs.sql, keeping only the pairs within each attacked group's reach. The slice is a run of leaves of probes.
-- The candidates around a leaf on the curve bound the reach. The leaf then goes down the boxes of candidates,
-- dropping each box whose floor is out of reach; at the bottom, each probe does the same for itself.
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
        min({{ distance }}::DOUBLE, {{ depth }}) AS lowest
    FROM attacked
    INNER JOIN neighbours ON attacked.parent = neighbours.leaf
    {{ joins }}
    GROUP BY attacked.place
),

bounded AS MATERIALIZED (
    SELECT
        attacked.*,
        {{ reach }} AS reach
    FROM tried
    INNER JOIN attacked ON tried.place = attacked.place
),

own_leaves AS MATERIALIZED (
    SELECT
        leaves.*,
        reaches.reach
    FROM leaves
    INNER JOIN (
        SELECT
            parent,
            max(reach) AS reach
        FROM bounded
        GROUP BY parent
    ) AS reaches ON leaves.place = reaches.parent
),

{% for level in levels %}
reached_{{ loop.index }} AS (
    SELECT
        {% for d in dimensions %}
        {% if level is sameas levels[-1] %}
        box.mid_{{ loop.index0 }},
        box.half_{{ loop.index0 }},
        {% else %}
        own.mid_{{ loop.index0 }},
        own.half_{{ loop.index0 }},
        {% endif %}
        {% endfor %}
        own.place,
        own.reach,
        box.place AS box
    {% if loop.first %}
    FROM own_leaves AS own
    CROSS JOIN {{ level }} AS box
    {% else %}
    FROM reached_{{ loop.index0 }} AS own
    INNER JOIN {{ level }} AS box ON own.box = box.parent
    {% endif %}
    WHERE {{ box_floor }} <= own.reach
),
{% endfor %}

visits AS (
    SELECT
        own.*,
        box.box
    FROM reached_{{ levels | length }} AS box
    INNER JOIN bounded AS own ON box.place = own.parent
    WHERE {{ floor }} <= own.reach
),

scored AS (
    SELECT
        visits.leader AS probe,
        visits.true_score,
        visits.reach,
        pool.leader AS candidate,
        pool.n,
        {{ distance }}::DOUBLE AS score
    FROM {{ pool }} AS pool
    INNER JOIN visits ON pool.parent = visits.box
    {{ joins }}
)

SELECT * FROM scored
{% if not trial %}
WHERE score <= reach
{% endif %}
