-- The score under the model that was fitted without the released record's fold.
SELECT
    CASE {{ fold }}
        {% for term in terms %}
        WHEN {{ loop.index0 }} THEN {{ term.expression }}
        {% endfor %}
    END
