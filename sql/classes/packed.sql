-- A row is a class, with its codes side by side in the bits of one or more words.
SELECT
    class_row,
    {% for word in words %}
    0
    {% for field in word %}
    + code{{ field.column }} * {{ 2 ** field.shift }}
    {% endfor %}
        AS word{{ loop.index0 }},
    {% endfor %}
    n
FROM {{ codes }}
