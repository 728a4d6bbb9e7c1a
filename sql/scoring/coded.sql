-- One row per record, with the dictionary's row for its value.
WITH own AS (
    SELECT
        record,
        {{ value }} AS value
    FROM {{ records }}
)

SELECT
    own.record,
    codes.*
FROM own
LEFT JOIN {{ codes }} AS codes ON own.value = codes.value
