-- One row per value that the counted records have, the rarest first and then in order of value.
SELECT
    value AS "VALUE",
    {{ count }} AS "COUNT",
    ({{ count }}) / sum({{ count }}) OVER () AS "SHARE"
FROM {{ dictionary }}
WHERE {{ count }} > 0
ORDER BY "COUNT", code
