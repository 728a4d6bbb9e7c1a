-- One row per record, in order: the features that a score reads, all from the record's own columns.
SELECT
    {% for name, value in features.items() %}
    {{ value }} AS {{ name }},
    {% endfor %}
    record,
    record AS place
FROM {{ records }}
