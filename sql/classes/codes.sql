-- A row is a class, with each of its values numbered from 0 within its column. NULL gets a number too.
SELECT
    rowid AS class_row,
    {% for i in range(n_keys) %}
    dense_rank() OVER (ORDER BY k{{ i }}) - 1 AS code{{ i }},
    {% endfor %}
    n
FROM {{ classes }}
