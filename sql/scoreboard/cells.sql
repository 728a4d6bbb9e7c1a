-- A wide table as a long one: a row per record and target that has a value. The item is the target's position.
-- A value that is compared by its gap is in v0, and one that must be equal in v1.
WITH cells AS (
    SELECT
        record,
        unnest([
            {% for value in values %}
            {{ value ~ "::DOUBLE" if tolerances[loop.index0] else "NULL" }},
            {% endfor %}
        ]::DOUBLE[]) AS v0,
        unnest([
            {% for value in values %}
            {{ "NULL" if tolerances[loop.index0] else "(" ~ value ~ ")::VARCHAR" }},
            {% endfor %}
        ]::VARCHAR[]) AS v1,
        unnest(range({{ values | length }})) AS item
    FROM {{ records }}
)

SELECT
    record AS "key",
    item,
    v0,
    v1,
    list_extract({{ tolerances | literal }}, item + 1) AS tolerance
FROM cells
WHERE v0 IS NOT NULL OR v1 IS NOT NULL
