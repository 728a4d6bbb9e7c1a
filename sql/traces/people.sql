-- A row is a person. `person` counts from 0 in id order, and `own_seed` starts their draws.
WITH ids AS (
    SELECT DISTINCT {{ id }} AS id
    FROM {{ events }}
),

numbered AS (
    SELECT
        id,
        (row_number() OVER (ORDER BY id) - 1)::INTEGER AS person
    FROM ids
),

seeded AS (
    SELECT
        *,
        draw({{ seed }}, person) AS own_seed
    FROM numbered
)

SELECT
    *,
    {% if max_individuals %}
    row_number() OVER (ORDER BY mix(own_seed)) <= {{ max_individuals }} AS is_sampled
    {% else %}
    TRUE AS is_sampled
    {% endif %}
FROM seeded
