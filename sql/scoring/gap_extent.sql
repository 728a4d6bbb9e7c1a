-- One row: the narrowest and the widest gap between a RAW and an ANON number. The narrowest lies between neighbours.
-- Only the numbers within the `stretch` count, if one is given.
WITH sorted AS (
    SELECT
        {{ sides[0].value }} AS x,
        TRUE AS is_raw
    FROM {{ sides[0].table }}
    {% if stretch %}
    WHERE x BETWEEN {{ stretch[0] | literal }} AND {{ stretch[1] | literal }}
    {% endif %}
    UNION ALL
    SELECT
        {{ sides[1].value }} AS x,
        FALSE AS is_raw
    FROM {{ sides[1].table }}
    {% if stretch %}
    WHERE x BETWEEN {{ stretch[0] | literal }} AND {{ stretch[1] | literal }}
    {% endif %}
    ORDER BY x
),

neighbours AS (
    SELECT
        *,
        if(is_raw <> lag(is_raw) OVER (), x - lag(x) OVER (), NULL) AS gap
    FROM sorted
)

SELECT
    min(gap) AS narrowest,
    greatest(
        max(if(is_raw, x, NULL)) - min(if(is_raw, NULL, x)),
        max(if(is_raw, NULL, x)) - min(if(is_raw, x, NULL))
    ) AS widest
FROM neighbours
