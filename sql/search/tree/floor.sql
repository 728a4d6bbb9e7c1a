-- The least score between `own` (a probe, or a box of probes) and any candidate in `box`.
-- (x + abs(x)) / 2 is greatest(x, 0), and several times quicker.
-- noqa: disable=LT02
{% macro gap(axis, i, own, weight) %}
{% set x = "(abs(own.%s - box.mid_%d) - box.half_%d%s)" % (own, i, i, " - own.half_%d" % i if of_boxes else "") %}
{% if axis.labels %}
({{ x }} > 0)::DOUBLE * {{ (weight * axis.rate) | literal }}
{%- else %}
({{ x }} + abs({{ x }})) * {{ (weight * axis.rate / 2) | literal }}
{%- endif %}
{% endmacro %}
SELECT
    {{ base | literal }}
    {% for weight, norm, axes in parts %}
    {% if norm == "sum" %}
    {% for axis, i, own in axes %}
    + {{ gap(axis, i, own, weight) }}
    {% endfor %}
    {% else %}
    + {{ weight | literal }} * {{ "sqrt" if norm == "euclidean" }}(
        {% for axis, i, own in axes %}
        {{ "+ " if not loop.first }}({{ gap(axis, i, own, 1) }}) * ({{ gap(axis, i, own, 1) }})
        {% endfor %}
    )
    {% endif %}
    {% endfor %}
