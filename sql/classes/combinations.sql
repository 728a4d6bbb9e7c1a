-- A row is a combination of values, with the number of rows that have it. NULL is a value.
SELECT
    {% for key in keys %}
    {{ key }} AS k{{ loop.index0 }},
    {% endfor %}
    count(*) AS n
FROM {{ table }}
GROUP BY ALL
