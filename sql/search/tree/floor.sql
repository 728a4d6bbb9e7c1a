-- The least score between `own` (a probe, or a box of probes) and any candidate in `box`.
-- (x + abs(x)) / 2 is greatest(x, 0), and several times quicker.
-- noqa: disable=LT02
{% macro gap(axis, i, weight) %}
{% set x = "(abs(own.mid_%d - box.mid_%d) - box.half_%d%s)" % (i, i, i, " - own.half_%d" % i if of_boxes else "") %}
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
    {% for axis, i in axes %}
    + {{ gap(axis, i, weight) }}
    {% endfor %}
    {% else %}
    + {{ weight | literal }} * {{ "sqrt" if norm == "euclidean" }}(
        {% for axis, i in axes %}
        {{ "+ " if not loop.first }}({{ gap(axis, i, 1) }}) * ({{ gap(axis, i, 1) }})
        {% endfor %}
    )
    {% endif %}
    {% endfor %}
