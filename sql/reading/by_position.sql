-- A row for each row of the table, with the wanted columns named after their positions in the source.
SELECT
    {% for i in positions %}
    x{{ i }},
    {% endfor %}
FROM {{ table }} AS cells (x{{ held | join(', x') }})
