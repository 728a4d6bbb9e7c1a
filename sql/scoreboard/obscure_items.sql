-- One row per item that the attacker may know of, numbered in order. Among equally popular items the first is skipped.
WITH popularity AS (
    SELECT
        item AS label,
        (row_number() OVER (ORDER BY item) - 1)::INTEGER AS code,
        {{ 'count(DISTINCT "key")' if skip_top else 0 }} AS n_people
    FROM {{ events }}
    GROUP BY item
)

SELECT
    label,
    code
FROM popularity
QUALIFY row_number() OVER (ORDER BY n_people DESC, code ASC) > {{ skip_top }}
