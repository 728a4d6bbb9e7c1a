-- One row per record: a code for each column (code_0, code_1, ...), and the first record with the same codes.
WITH written AS (
    SELECT
        {% for column in columns %}
        {{ column.text }} AS text_{{ loop.index0 }},
        {% endfor %}
        record
    FROM {{ records }}
),

coded AS (
    SELECT
        {% for column in columns %}
        codes_{{ loop.index0 }}.{{ column.code }} AS code_{{ loop.index0 }},
        {% endfor %}
        written.record
    FROM written
    {% for column in columns %}
    INNER JOIN {{ column.codes }} AS codes_{{ loop.index0 }}
        ON written.text_{{ loop.index0 }} IS NOT DISTINCT FROM codes_{{ loop.index0 }}.text
    {% endfor %}
)

SELECT
    *,
    min(record) OVER (PARTITION BY code_{{ range(columns | length) | join(", code_") }}) AS leader
FROM coded
