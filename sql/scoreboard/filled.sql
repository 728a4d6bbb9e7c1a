-- One row: for each value, how many rows have it.
SELECT [
    {% for value in values %}
    count({{ value }}),
    {% endfor %}
] AS counts
FROM {{ rows }}
