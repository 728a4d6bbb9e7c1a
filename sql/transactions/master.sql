-- A row is a person, under the names that users see. The summaries of an empty list are NULL.
-- The mean adds up a sorted list, so the order of the events cannot change it.
SELECT
    people.person AS {{ id | identifier }},
    {% for name in static %}
    people.static_{{ loop.index0 }} AS {{ name | identifier }},
    {% endfor %}
    {% for name in numbers %}
    list_max(people.numbers_{{ loop.index0 }}) AS {{ (name ~ "_MAX") | identifier }},
    list_avg(people.numbers_{{ loop.index0 }}) AS {{ (name ~ "_MEAN") | identifier }},
    list_median(people.numbers_{{ loop.index0 }}) AS {{ (name ~ "_MEDIAN") | identifier }},
    list_min(people.numbers_{{ loop.index0 }}) AS {{ (name ~ "_MIN") | identifier }},
    people.numbers_{{ loop.index0 }} AS {{ (name ~ "_DIST") | identifier }},
    {% endfor %}
    {% for name in labels %}
    people.labels_{{ loop.index0 }} AS {{ (name ~ "_DIST") | identifier }},
    {% endfor %}
    people.n_events AS {{ "ROWCOUNT" | identifier }}
FROM {{ people }} AS people
ORDER BY people.person
