{#-
    A row is a class: the records that agree on every quasi-identifier. It has its size and, for a `sensitive` column,
    its number of different values. NULL is a value of a quasi-identifier, but adds no diversity.
    Rows whose quasi-identifiers are all '*' are suppressed, and left out.
-#}
{% macro classes(model, quasi_identifiers, quote_columns, sensitive=none) %}
    {%- if not quasi_identifiers -%}
        {{ exceptions.raise_compiler_error("quasi_identifiers is empty. Name at least one column.") }}
    {%- endif -%}
    {%- set names = [quasi_identifiers] if quasi_identifiers is string else quasi_identifiers -%}
    SELECT
        {%- if sensitive is not none %}
        greatest(count(DISTINCT nullif({{ reid_sql.as_text(sensitive, quote_columns) }}, '')), 1) AS n_values,
        {%- endif %}
        count(*) AS class_size
    FROM {{ model }}
    WHERE
        {%- for name in names %}
        {{ "OR" if not loop.first }} coalesce({{ reid_sql.as_text(name, quote_columns) }}, '') != '*'
        {%- endfor %}
    GROUP BY
        {%- for name in names %}
        {{ reid_sql.column(name, quote_columns) }}{{ "," if not loop.last }}
        {%- endfor %}
{% endmacro %}
