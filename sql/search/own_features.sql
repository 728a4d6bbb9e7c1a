-- One row per record, in order: the features that a score reads, all from the record's own columns.
SELECT
    {% for feature in features %}
    {{ feature.value }} AS {{ feature }},
    {% endfor %}
    record,
    record AS place
FROM {{ records }}
