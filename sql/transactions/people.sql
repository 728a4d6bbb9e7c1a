-- A row is a person in this slice, with the sorted list of each dynamic column's values. NULLs are left out.
-- `varies` has the positions of the static columns in which the person has more than one value.
SELECT
    {{ person }} AS person,
    {% for value in static %}
    min({{ value }}) AS static_{{ loop.index0 }},
    {% endfor %}
    {% for value in numbers %}
    list_sort(coalesce(list({{ value }}) FILTER (WHERE {{ value }} IS NOT NULL), [])) AS numbers_{{ loop.index0 }},
    {% endfor %}
    {% for value in labels %}
    list_sort(coalesce(list({{ value }}) FILTER (WHERE {{ value }} IS NOT NULL), [])) AS labels_{{ loop.index0 }},
    {% endfor %}
    list_value(
        {% for value in static %}
        CASE WHEN min({{ value }}) != max({{ value }}) THEN {{ loop.index0 }} END,
        {% endfor %}
        NULL::INTEGER
    ) AS varies,
    count(*) AS n_events
FROM {{ events }}
WHERE hash({{ person }}) % {{ n_parts }} = {{ part }}
GROUP BY ALL
