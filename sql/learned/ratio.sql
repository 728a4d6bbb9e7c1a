-- One column's likelihood ratio: the sum of its weighted explanations, unless a value is missing.
SELECT
    CASE
        {% for condition, ratio in exceptions or [("FALSE", "1")] %}
        WHEN {{ condition }} THEN {{ ratio }}
        {% endfor %}
        ELSE {{ addends | join(" + ") }}
    END
