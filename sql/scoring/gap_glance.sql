-- One row: the widest gap between a RAW and an ANON number, and a stretch around the median where they are dense.
WITH raw AS (
    SELECT
        min({{ sides[0].value }}) AS low,
        max({{ sides[0].value }}) AS high
    FROM {{ sides[0].table }}
),

anon AS (
    SELECT
        min({{ sides[1].value }}) AS low,
        max({{ sides[1].value }}) AS high
    FROM {{ sides[1].table }}
),

middle AS (
    SELECT quantile_disc({{ sides[0].value }}, [0.47, 0.53]) AS stretch
    FROM {{ sides[0].table }}
    WHERE record < 4096
)

SELECT
    greatest(raw.high - anon.low, anon.high - raw.low) AS widest,
    middle.stretch
FROM raw
CROSS JOIN anon
CROSS JOIN middle
