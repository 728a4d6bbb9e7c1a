-- A row for each row of the files, in order.
-- Keys of folders such as year=2024 are numbered after the files' own columns.
SELECT
    {% for pattern in partitions %}
    nullif(
        url_decode(regexp_extract(filename, {{ pattern | literal }}, 1)), '__HIVE_DEFAULT_PARTITION__'
    ) AS x{{ width + loop.index0 }},
    {% endfor %}
    x{{ range(width) | join(', x') }}
FROM
    read_parquet(
        {{ paths | literal }}, union_by_name = {{ (paths | length > 1) | literal }}, hive_partitioning = FALSE
    ) AS files (x{{ range(width) | join(', x') }})
