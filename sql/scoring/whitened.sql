-- One whitened coordinate of a point: a weighted sum of its centred coordinates.
SELECT (
    {% for i, mean, factor in addends %}
    {{ "+ " if not loop.first }}(x{{ i }} - {{ mean | literal }}) * {{ factor | literal }}
    {% endfor %}
)
