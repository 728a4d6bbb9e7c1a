-- A row is a class, with the codes of its values side by side in the bits of one or more words.
-- A class of several records comes twice, so that a count of 1 always means a unique record.
WITH coded AS (
    SELECT
        classes.rowid AS class_row,
        {% for word in words %}
        0
        {% for field in word %}
        + codes{{ field.column }}.code * {{ 2 ** field.shift }}
        {% endfor %}
            AS word{{ loop.index0 }},
        {% endfor %}
        classes.n
    FROM {{ classes }} AS classes
    {% for table in codes %}
    INNER JOIN {{ table }} AS codes{{ loop.index0 }}
        ON classes.k{{ loop.index0 }} IS NOT DISTINCT FROM codes{{ loop.index0 }}.label
    {% endfor %}
)

SELECT * EXCLUDE (n) FROM coded
UNION ALL
SELECT * EXCLUDE (n) FROM coded
WHERE n > 1
