-- A row for each row of the files that is not empty, in order, all as text. An empty cell is NULL.
-- Nothing is sniffed, and a row of the wrong width is an error. A repeat of the header is left out.
-- Regular files need no filter, and without one DuckDB parses a column straight into the type that it is cast to.
-- In a single column, "" is a missing value and not an empty row.
{% for scan, order in parts %}
{% set quote = scan.quote if has_quotes or scan.skip_lines != scan.skip else '' %}
SELECT
{% for i in positions %}
    x{{ i }}{{ "," if not loop.last }}
{% endfor %}
FROM
    read_csv(
        {{ scan.paths | literal }},
        columns = {
            {% for i in order %}
            'x{{ i }}': 'VARCHAR'{{ "," if not loop.last }}
            {% endfor %}
        },
        auto_detect = FALSE,
        strict_mode = TRUE,
        hive_partitioning = FALSE,
        header = FALSE,
        allow_quoted_nulls = {{ (order | length > 1) | literal }},
        skip = {{ scan.skip }},
        delim = {{ scan.separator | literal }},
        quote = {{ quote | literal }},
        escape = {{ quote | literal }},
        compression = {{ scan.compression | literal }},
        max_line_size = {{ scan.row_bytes }}
    )
{% if not is_regular %}
WHERE
    CASE
        WHEN x{{ positions[0] }} BETWEEN '!' AND '~' THEN TRUE
        {% if order | length == 1 %}
        WHEN x0 = '' THEN TRUE
        {% endif %}
        ELSE trim(concat(x{{ order | join(', x') }}), {{ spaces | literal }}) <> ''
    END
    AND CASE
        WHEN {{ (not scan.echo) | literal }} THEN TRUE
        {% for i, name in scan.echo %}
        WHEN x{{ order[i] }} IS DISTINCT FROM {{ name | literal }} THEN TRUE
        {% endfor %}
        ELSE FALSE
    END
{% endif %}
{% if not loop.last %}
UNION ALL
{% endif %}
{% endfor %}
