SELECT
    {% for i in range(width) %}
    count(*) - count(c{{ i }}) AS c{{ i }},
    {% endfor %}
FROM {{ table }}
