-- A row is a minimal unique: a subset of the columns, as bits, and a record that is unique on it but on no part of it.
-- `smaller` holds the minimal uniques of fewer columns.
WITH uniques AS (
    {% include "classes/unique_on_subsets.sql" +%}
),

smaller AS (
    {% for table in smaller %}
    SELECT
        subset,
        class_row
    FROM {{ table }}
    UNION ALL
    {% endfor %}
    SELECT
        NULL::BIGINT AS subset,
        NULL::BIGINT AS class_row
)

SELECT
    uniques.subset,
    uniques.class_row
FROM uniques
ANTI JOIN smaller ON uniques.class_row = smaller.class_row AND (uniques.subset & smaller.subset) = smaller.subset
