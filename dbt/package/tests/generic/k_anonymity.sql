{#- Fails with the number of records whose class has fewer than `min_k` records. -#}
{% test k_anonymity(model, quasi_identifiers, min_k, quote_columns=true) %}
    {{ config(fail_calc="coalesce(sum(greatest(n_records, 1)), 0)") }}
    {% set classes = reid_sql.classes(model, quasi_identifiers, quote_columns) %}
    {{ reid_sql.classes_below(classes, "class_size", reid_sql.checked_limit("min_k", min_k, 1)) }}
{% endtest %}
