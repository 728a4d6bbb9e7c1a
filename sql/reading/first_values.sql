-- One row: for each column, the different values among its first rows. Missing values are left out.
WITH sample AS (
    SELECT
    {% for i, text in texts.items() %}
        {{ text }} AS x{{ i }}{{ "," if not loop.last }}
    {% endfor %}
    FROM {{ table }}
    LIMIT {{ limit }}
)

SELECT
{% for i in texts %}
    list(DISTINCT x{{ i }}) FILTER (upper(x{{ i }}) NOT IN {{ tokens | literal }}) AS x{{ i }}{{ "," if not loop.last }}
{% endfor %}
FROM sample
