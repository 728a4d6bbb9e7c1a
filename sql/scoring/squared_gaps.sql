-- The summed squared gaps between two points' coordinates.
SELECT (
    {% for one, other in coordinates %}
    {{ "+ " if not loop.first }}({{ one }} - {{ other }}) * ({{ one }} - {{ other }})
    {% endfor %}
)
