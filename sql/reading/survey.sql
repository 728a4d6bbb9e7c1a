-- A row for each column, saying which spellings fit all its values. Empty cells and missing-value tokens fit any.
WITH sample AS (
    SELECT
    {% for i in positions %}
        x{{ i }}::VARCHAR AS x{{ i }}{{ "," if not loop.last }}
    {% endfor %}
    FROM {{ table }}
    LIMIT {{ limit | literal }}
),

cells AS (
    SELECT
        name,
        cell,
        count(*) AS n_rows
    FROM sample
    UNPIVOT INCLUDE NULLS (cell FOR name IN (COLUMNS(*)))
    GROUP BY name, cell
),

texts AS (
    SELECT
        *,
        {{ cleaned }} AS text,
        coalesce(NOT {{ is_token }}, FALSE) AS is_value,
        nullif(regexp_extract(text, '[\p{Sc}%]'), '') AS unit
    FROM cells
)

SELECT
    name,
    sum(n_rows) AS n_rows,
    count_if(is_value) AS n_values,
    min(text) FILTER (is_value) AS example,
    bool_and(text IS NOT DISTINCT FROM cell) AS is_clean,
    {% for name, value in spellings.items() %}
    bool_and({{ value }} IS NOT NULL) FILTER (is_value) AS {{ name | identifier }},
    {% endfor %}
    bool_and(regexp_full_match({{ regular }}, {{ date_pattern | literal }})) FILTER (is_value) AS is_date,
    coalesce(bool_and(lower(text) IN ('true', 'false')), FALSE) AS is_boolean,
    bool_or(contains(text, '.') OR contains(text, ',')) FILTER (is_value) AS has_mark,
    min(unit) <> max(unit) AS has_several_units
FROM texts
GROUP BY name
