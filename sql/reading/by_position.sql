-- A row for each row of the table, with the wanted columns named after their positions in the source.
SELECT
{% for i in positions %}
    x{{ i }}{{ "," if not loop.last }}
{% endfor %}
FROM {{ table }} AS cells (x{{ held | join(', x') }})
