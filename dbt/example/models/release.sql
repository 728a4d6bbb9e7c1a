-- A row is a released person. `dbt build` makes this table only when the tests of both models named here pass.
-- depends_on: {{ ref("release_audit") }}
-- It is sorted, since the order of the rows would give the ids away.
SELECT
    age,
    sex,
    zip,
    diagnosis
FROM {{ ref("masked_people") }}
ORDER BY ALL
