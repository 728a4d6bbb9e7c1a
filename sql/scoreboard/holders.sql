-- One row per item: how many rows name it, and how many people. For a common item, a bit a person counts them quickest.
WITH common AS (
    SELECT item FROM {{ sizes }}
    WHERE n_rows >= {{ common_from }}
),

counts AS (
    SELECT
        events.item,
        bit_count(bitstring_agg(events.key, 0, {{ n_people }})) AS n_people
    FROM {{ events }} AS events
    SEMI JOIN common ON events.item = common.item
    GROUP BY events.item
    UNION ALL
    SELECT
        events.item,
        count(DISTINCT events.key) AS n_people
    FROM {{ events }} AS events
    ANTI JOIN common ON events.item = common.item
    GROUP BY events.item
)

SELECT
    sizes.*,
    counts.n_people
FROM {{ sizes }} AS sizes
INNER JOIN counts ON sizes.item = counts.item
