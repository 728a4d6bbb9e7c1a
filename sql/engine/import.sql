-- The rows that export.sql wrote, in order, under their own names and types.
SELECT
{% for name, type in columns.items() %}
    stored.c{{ loop.index0 }}::{{ type }} AS {{ name | identifier }}{{ "," if not loop.last }}
{% endfor %}
FROM read_parquet({{ path | literal }}, hive_partitioning := FALSE) AS stored
