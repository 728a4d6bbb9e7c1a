-- One row per listed record, in order: the features that a score reads, from whichever tables hold them.
WITH
{% for table, features in tables.items() %}
part_{{ loop.index }} AS (
    SELECT
        {% for name, value in features.items() %}
        {{ value }} AS {{ name }},
        {% endfor %}
        record
    FROM {{ table }}
),
{% endfor %}

listed AS (
    SELECT
        record,
        row_number() OVER (ORDER BY record) - 1 AS place
    FROM {{ only }}
)

SELECT *
FROM listed
{% for table in tables %}
LEFT JOIN part_{{ loop.index }} USING (record) -- noqa: ST07
{% endfor %}
ORDER BY record
