-- A row is a subset of the columns and a record that is unique on it. Such a record is a class of its own.
-- Each of `subsets` is a name followed by a mask for each word.
WITH subsets AS (
    SELECT unnest({{ subsets | literal }}::BIGINT[][]) AS masks
),

projections AS (
    SELECT
        subsets.masks[1] AS subset,
        {% for i in range(n_words) %}
        packed.word{{ i }} & subsets.masks[{{ i + 2 }}] AS word{{ i }},
        {% endfor %}
        min(packed.class_row) AS class_row,
        count(*) AS n_rows
    FROM {{ packed }} AS packed
    CROSS JOIN subsets
    GROUP BY ALL
)

SELECT
    subset,
    class_row
FROM projections
WHERE n_rows = 1
