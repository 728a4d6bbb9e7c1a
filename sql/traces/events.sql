-- A row is an event in which none of the needed values is missing.
SELECT *  -- noqa: AM04
FROM {{ table }}
WHERE
    TRUE
    {% for value in needed %}
    AND {{ value }} IS NOT NULL
    {% endfor %}
