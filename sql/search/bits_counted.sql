-- The rows of bits_levels.sql for a slice.
WITH bitmaps AS MATERIALIZED ( -- noqa: ST03
    {{ bitmaps | indent(4) }}
)

SELECT *
FROM (
    {{ pattern_levels | indent(4) }}
)
