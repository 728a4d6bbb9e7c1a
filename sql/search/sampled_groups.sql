-- A seeded sample of the groups, in order, with their places closed up: one from each of `size` runs of places.
WITH runs AS (
    SELECT
        run,
        run * {{ n_groups }} // {{ size }} AS first_place,
        (run + 1) * {{ n_groups }} // {{ size }} - first_place AS n_places
    FROM range({{ size }}) AS numbers (run)
)

SELECT whole.* REPLACE (runs.run AS place)
FROM {{ groups }} AS whole
INNER JOIN runs ON whole.place = runs.first_place + draw({{ seed }}, runs.run) % runs.n_places
ORDER BY runs.run
