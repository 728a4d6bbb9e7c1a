-- How much likelier a gap is between one person's events than between two people's. A missing value says nothing.
SELECT
    CASE
        {% for edge, ratio in bins %}
        WHEN {{ gap }} <= {{ edge | literal }} THEN {{ ratio | literal }}
        {% endfor %}
        ELSE 1
    END
