-- The people, each with a row of theirs that has their commonest combination of the values; the lowest among equals.
WITH counted AS (
    SELECT
        *,
        {{ id }} AS person,
        count(*) OVER (PARTITION BY {{ id }}, {{ values | join(", ") }}) AS n_alike
    FROM {{ rows }}
)

SELECT
    people.*,
    counted.* EXCLUDE (person, n_alike)
FROM {{ people }} AS people
INNER JOIN counted ON people.id = counted.person
QUALIFY row_number() OVER (PARTITION BY people.record ORDER BY -counted.n_alike, {{ values | join(", ") }}) = 1
ORDER BY people.record
