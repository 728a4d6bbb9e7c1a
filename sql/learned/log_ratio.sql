-- The log of the product of the columns' ratios, and a bonus for a row that was copied whole.
SELECT
    {% for factors in ratios | batch(batch) %}
    {{ "+" if not loop.first }} ln({{ factors | join("\n    * ", attribute="expression") }})
    {% endfor %}
    {% if twins %}
    + if({{ twins.raw }} = {{ twins.anon }}, {{ worth }}, 0)
    {% endif %}
