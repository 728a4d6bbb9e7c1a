-- The attacker's rows, each with the weight of its item among the people of the tables in `holders`.
WITH holders AS (
    {% for table in holders %}
    {{ "UNION ALL" if not loop.first }}
    SELECT * FROM {{ table }}
    {% endfor %}
),

supports AS (
    SELECT
        item,
        sum(n_people) - {{ left_out }} AS n_people
    FROM holders
    GROUP BY item
)

SELECT
    events.*,
    greatest(coalesce(supports.n_people, 0), 1)::DOUBLE AS support,
    {{ weight }}::DOUBLE AS weight
FROM {{ events }} AS events
LEFT JOIN supports ON events.item = supports.item
