{#- Fails with the number of records whose class has fewer than `min_l` different values of `sensitive`. -#}
{% test l_diversity(model, quasi_identifiers, sensitive, min_l, quote_columns=true) %}
    {{ config(fail_calc="coalesce(sum(greatest(n_records, 1)), 0)") }}
    {% if not sensitive or sensitive is not string %}
        {{ exceptions.raise_compiler_error("sensitive must name one column. Add a test for each.") }}
    {% endif %}
    {% set classes = reid_sql.classes(model, quasi_identifiers, quote_columns, sensitive) %}
    {{ reid_sql.classes_below(classes, "n_values", reid_sql.checked_limit("min_l", min_l, 1)) }}
{% endtest %}
