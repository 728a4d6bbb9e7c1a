-- One row per person: how many events and items they have, and the spread of each value. Missing values are left out.
-- The middle label is the commonest one, if most of their events have it.
SELECT
    people.record AS person,
    {% for is_number in are_numbers %}
    {% set v = "events.v%d" % loop.index0 %}
    {% if is_number %}
    min({{ v }}) AS least_{{ loop.index0 }},
    max({{ v }}) AS greatest_{{ loop.index0 }},
    avg({{ v }} ORDER BY {{ v }}) AS mean_{{ loop.index0 }},
    {% endif %}
    quantile_disc({{ v }}, 0.5) AS middle_{{ loop.index0 }},
    {% endfor %}
    count(events.key) AS n_events,
    count(DISTINCT events.item) AS n_items
FROM {{ people }} AS people
LEFT JOIN {{ events }} AS events ON people.record = events.key
GROUP BY people.record
