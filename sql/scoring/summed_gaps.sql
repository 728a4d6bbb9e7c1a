-- The summed gaps between two points' coordinates.
SELECT (
    {% for one, other in coordinates %}
    {{ "+ " if not loop.first }}abs({{ one }} - {{ other }})
    {% endfor %}
)
