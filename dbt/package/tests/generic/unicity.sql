{#-
    Fails with the number of unique records, when their share is above `max_unicity`. Its one row holds the counts.
    A model with nothing to measure does not pass.
-#}
{% test unicity(model, quasi_identifiers, max_unicity, quote_columns=true) %}
{{ config(fail_calc="coalesce(sum(greatest(n_unique, 1)), 0)") }}

WITH classes AS (
    {{ reid_sql.classes(model, quasi_identifiers, quote_columns) }}
),

totals AS (
    SELECT
        count(CASE WHEN class_size = 1 THEN 1 END) AS n_unique,
        coalesce(sum(class_size), 0) AS n_records
    FROM classes
)

SELECT
    n_unique,
    n_records
FROM totals
WHERE n_records = 0 OR n_unique > n_records * {{ reid_sql.checked_limit("max_unicity", max_unicity, 0, 1) }}
{% endtest %}
