-- As pairs.sql, keeping only the pairs within each attacked group's reach (in a trial, all that get scored).
-- Each leaf of probes goes down the boxes of candidates, dropping each box whose floor is out of its reach.
-- At the bottom, each probe does the same for itself.
WITH attacked AS MATERIALIZED (
    {{ bounds | indent(4) }}
),

own_leaves AS MATERIALIZED (
    SELECT
        leaves.*,
        reaches.reach
    FROM {{ probe_leaves }} AS leaves
    INNER JOIN (
        SELECT
            parent,
            max(reach) AS reach
        FROM attacked
        GROUP BY parent
    ) AS reaches ON leaves.place = reaches.parent
),

{% for level in levels %}
reached_{{ loop.index }} AS (
    SELECT
        {% for i in range(width) %}
        {% if level is sameas levels[-1] %}
        box.mid_{{ i }},
        box.half_{{ i }},
        {% else %}
        own.mid_{{ i }},
        own.half_{{ i }},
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
    INNER JOIN attacked AS own ON box.place = own.parent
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
