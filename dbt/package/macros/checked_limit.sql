{#- A limit that is left out or out of range would pass everything, so it is an error. -#}
{% macro checked_limit(name, value, low, high=none) -%}
    {%- set limit = value | string | float(-1) -%}
    {%- if not (limit >= low and (high is none or limit <= high)) -%}
        {%- set allowed = "of at least " ~ low if high is none else "from " ~ low ~ " to " ~ high -%}
        {{ exceptions.raise_compiler_error(name ~ " must be a number " ~ allowed ~ ".") }}
    {%- endif -%}
    {{ limit }}
{%- endmacro %}
