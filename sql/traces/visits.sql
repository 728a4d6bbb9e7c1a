-- A row is an event, as two numbers: who, and at which point. A person may be at one point several times.
SELECT
    people.person,
    ((areas.area - 1) * {{ n_moments }} + moments.moment)::{{ point_type }} AS point  -- noqa: RF04
FROM {{ located }} AS located
INNER JOIN {{ areas }} AS areas ON located.site = areas.site
INNER JOIN {{ moments }} AS moments USING ({{ parts | join(', ') }})  -- noqa: ST07
INNER JOIN {{ people }} AS people ON located.id = people.id
{% if ordered %}
-- So that each of many slices skips the rows of the others.
ORDER BY people.person
{% endif %}
