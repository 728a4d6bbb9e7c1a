-- As pairs.sql, keeping only the pairs within each attacked group's reach.
WITH attacked AS MATERIALIZED (
    {{ bounds | indent(4) }}
),

scored AS (
    SELECT
        attacked.leader AS probe,
        attacked.true_score,
        attacked.reach,
        pool.leader AS candidate,
        pool.n,
        {% if quick_floor %}
        if({{ quick_floor }} > attacked.reach, NULL, {{ distance }}::DOUBLE) AS score
        {% else %}
        {{ distance }}::DOUBLE AS score
        {% endif %}
    FROM {{ pool }} AS pool
    CROSS JOIN attacked
    {{ joins }}
)

SELECT * FROM scored
WHERE score <= reach
