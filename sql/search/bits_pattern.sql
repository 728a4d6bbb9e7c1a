-- A number with a bit set for each of a group's slots that the candidate is in.
-- noqa: disable=LT02
SELECT
    {% for i in range(width) %}
    {{ "+ " if not loop.first }}get_bit(bits_{{ i }}, candidate) * {{ 2 ** i }}
    {% endfor %}
