-- A row is a person in this range, with the sorted list of points that an attacker draws from.
WITH known AS (
    SELECT {% if distinct %}DISTINCT {% endif %}*
    FROM {{ visits }}
    WHERE person >= {{ start }} AND person < {{ stop }}
)

SELECT
    person,
    list_sort(list(point)) AS points
FROM known
GROUP BY person
