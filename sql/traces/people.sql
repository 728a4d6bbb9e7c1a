-- A row is a person. `person` counts from 0 in id order, and `own_seed` starts their draws. `seat` counts from 0 by the
-- area in the middle of their events, so that people who meet sit side by side; it changes the speed and no result.
WITH homes AS (
    SELECT
        located.id,
        quantile_disc(areas.area::UINTEGER, 0.5) AS home
    FROM {{ located }} AS located
    INNER JOIN {{ areas }} AS areas ON located.site = areas.site
    GROUP BY located.id
),

numbered AS (
    SELECT
        *,
        row_number() OVER (ORDER BY id) - 1 AS person
    FROM homes
),

seeded AS (
    SELECT
        *,
        draw({{ seed }}, person) AS own_seed
    FROM numbered
)

SELECT
    id,
    person,
    own_seed,
    (row_number() OVER (ORDER BY home, person) - 1)::INTEGER AS seat,
    {% if max_individuals %}
    row_number() OVER (ORDER BY mix(own_seed)) <= {{ max_individuals }} AS is_sampled
    {% else %}
    TRUE AS is_sampled
    {% endif %}
FROM seeded
