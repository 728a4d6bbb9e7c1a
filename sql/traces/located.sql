-- A row is an event at one resolution. `site` leads to its area; its moment is its time bin and further attributes.
SELECT
    {% for part in moment %}
    {{ part }} AS moment_{{ loop.index }},
    {% endfor %}
    {{ id }} AS id,
    {{ site }} AS site
FROM {{ events }}
