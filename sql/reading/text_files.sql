-- A row for each row of the files that is not empty, in order, all as text. An empty cell is NULL.
-- Nothing is sniffed, and a row of the wrong width is an error.
{% for scan, order in parts %}
SELECT
    {% for i in positions %}
    x{{ i }},
    {% endfor %}
FROM
    read_csv(
        {{ scan.paths | literal }},
        columns = { {% for i in order %}'x{{ i }}': 'VARCHAR', {% endfor %} },
        auto_detect = FALSE,
        strict_mode = TRUE,
        hive_partitioning = FALSE,
        header = FALSE,
        skip = {{ scan.skip }},
        delim = {{ scan.separator | literal }},
        quote = {{ scan.quote | literal }},
        escape = {{ scan.quote | literal }},
        compression = {{ scan.compression | literal }},
        max_line_size = {{ scan.row_bytes }}
    )
WHERE CASE
    WHEN x{{ positions[0] }} BETWEEN '!' AND '~' THEN TRUE
    ELSE trim(concat(x{{ order | join(', x') }}), {{ spaces | literal }}) <> ''
END
{% if not loop.last %}
UNION ALL
{% endif %}
{% endfor %}
