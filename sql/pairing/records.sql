-- One row per record, numbered in id order so that nothing depends on the order of the file's rows.
-- `label` is the id in the form in which it is compared with other tables' ids.
WITH identified AS (
    SELECT
        {{ id }} AS id,
        {{ label }} AS label,
        *
    FROM {{ rows }}
    ORDER BY id
)

SELECT
    (row_number() OVER () - 1)::INTEGER AS record,
    *
FROM identified
