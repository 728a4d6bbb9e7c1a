-- One row: a sum of the rows' digests, which no order of the rows changes.
SELECT
    count(*) AS n_rows,
    sum(md5_number_lower([
        {% for value in values %}
        ({{ value }})::VARCHAR,
        {% endfor %}
    ]::VARCHAR)) AS digests
FROM {{ table }}
