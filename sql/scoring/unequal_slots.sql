-- The number of slots in which two signatures differ in any binary digit.
SELECT (
    {% for digits in planes %}
    {{ "+ " if not loop.first }}bit_count(
        {% for one, other in digits %}
        {{ "| " if not loop.first }}xor({{ one }}, {{ other }})
        {% endfor %}
    )::DOUBLE
    {% endfor %}
)
