-- The first row, if any, whose text is there but gives no value. Rows keep their order, so the scan can stop there.
WITH texts AS (
    SELECT
        row_number() OVER () AS position,
        {{ text }} AS text
    FROM {{ table }}
    {% if limit %}
    LIMIT {{ limit }}  -- noqa: AM09
    {% endif %}
)

SELECT position
FROM texts
WHERE text IS NOT NULL AND {{ value }} IS NULL AND NOT {{ is_token }}
LIMIT 1  -- noqa: AM09
