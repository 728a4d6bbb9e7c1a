-- Writes a query's rows, in order. Columns go by position, each in a type that Parquet holds without loss.
COPY (
    SELECT
    {% for type in types %}
        found.c{{ loop.index0 }}::{{ type }} AS c{{ loop.index0 }}{{ "," if not loop.last }}
    {% endfor %}
    FROM (
        {{ query }}
    ) AS found (c{{ range(types | length) | join(", c") }})
) TO {{ path | literal }} (FORMAT parquet)
