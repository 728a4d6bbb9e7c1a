{% macro column(name, quote_columns) -%}
    {{ adapter.quote(name | string) if quote_columns else name }}
{%- endmacro %}

{% macro as_text(name, quote_columns) -%}
    trim(cast({{ reid_sql.column(name, quote_columns) }} AS {{ dbt.type_string() }}))
{%- endmacro %}
