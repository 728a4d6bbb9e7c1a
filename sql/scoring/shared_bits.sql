-- The number of bits that two runs of words both set.
SELECT (
    {% for one, other in words %}
    {{ "+ " if not loop.first }}bit_count({{ one }} & {{ other }})::DOUBLE
    {% endfor %}
)
