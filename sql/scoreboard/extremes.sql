-- One row: the least and the greatest value.
SELECT
    min({{ value }}) AS low,
    max({{ value }}) AS high
FROM {{ rows }}
