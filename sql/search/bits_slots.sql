-- One row per attacked group, item and gain: the postings of the n candidates who gain just that on the item.
-- A group's slots are numbered from the largest.
WITH sizes AS (
    SELECT
        * EXCLUDE ("keys"),
        len("keys") AS n_keys
    FROM {{ postings }}
),

slots AS (
    SELECT
        raw_row.key AS probe,
        raw_row.item,
        {{ gain }} AS slot_gain,
        list(anon_row.posting) AS postings,
        sum(anon_row.n_keys)::BIGINT AS n
    FROM {{ asked }} AS raw_row
    INNER JOIN sizes AS anon_row ON raw_row.item = anon_row.item
    WHERE slot_gain <> 0
    GROUP BY raw_row.key, raw_row.item, slot_gain
)

SELECT
    *,
    (row_number() OVER (PARTITION BY probe ORDER BY n DESC, item ASC, slot_gain ASC) - 1)::INTEGER AS slot
FROM slots
ORDER BY probe
