{#-
    A row is a value of `figure` that is under `minimum`, with how many classes and records have it.
    With nothing to measure there is one row that counts no records, so that an empty model does not pass.
-#}
{% macro classes_below(classes, figure, minimum) %}
WITH classes AS (
    {{ classes }}
)

SELECT
    {{ figure }},
    count(*) AS n_classes,
    sum(class_size) AS n_records
FROM classes
WHERE {{ figure }} < {{ minimum }}
GROUP BY {{ figure }}

UNION ALL

SELECT
    min({{ figure }}) AS {{ figure }},
    0 AS n_classes,
    0 AS n_records
FROM classes
HAVING count(*) = 0
{% endmacro %}
