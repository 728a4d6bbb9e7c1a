-- One row per record of either side, RAW being the first: the value of a key. It sees `columns` under their own names.
WITH named AS (
    {% for records in sides %}
    {% set side = loop.index0 %}
    {{ "UNION ALL" if side }}
    SELECT
        {% for name, values in columns.items() %}
        {{ values[side] }} AS {{ name | identifier }},
        {% endfor %}
        {{ side }} AS reid_side,
        record AS reid_record
    FROM {{ records }}
    {% endfor %}
)

SELECT
    reid_side = 0 AS is_raw,
    reid_record AS record,
    (
        {{ expression }}
    ) AS value
FROM named
