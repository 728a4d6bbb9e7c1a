-- A row is a record that has a minimal unique, by its class. `found` has the minimal uniques of each size, from 1.
WITH minimal AS (
    {% for table in found %}
    {{ "UNION ALL" if not loop.first }}
    SELECT
        class_row,
        {{ loop.index }} AS n_columns
    FROM {{ table }}
    {% endfor %}
)

SELECT
    class_row,
    min(n_columns) AS n_columns,
    sum(factorial(({{ n_keys }} - n_columns)::INTEGER))::DOUBLE AS score
FROM minimal
GROUP BY class_row
