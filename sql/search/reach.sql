-- The score up to which a probe's candidates matter, with room for whatever ties with a score that ties with it.
-- A bound that is NULL, for want of enough candidates, is no bound.
{% set bound %}
greatest(coalesce({{ second }}, 1e300), least({{ truth }}, coalesce({{ deepest }}, 1e300)))
{%- endset %}
SELECT {{ bound }} + 3 * slack({{ bound }}, {{ ties }})
