-- One row per ANON record: how many RAW records lie inside it.
WITH kind_sizes AS (
    SELECT
        kind,
        count(*) AS n
    FROM {{ inside.raw }}
    GROUP BY kind
),

box_sizes AS (
    SELECT
        pairs.anon_key AS box,
        sum(kind_sizes.n) AS n
    FROM {{ inside.pairs }} AS pairs
    INNER JOIN kind_sizes ON pairs.raw_key = kind_sizes.kind
    GROUP BY pairs.anon_key
)

SELECT
    anon.record,
    {{ n_raw }}::BIGINT AS n_candidates,
    coalesce(box_sizes.n, 0)::BIGINT AS n_contained
FROM {{ inside.anon }} AS anon
LEFT JOIN box_sizes ON anon.box = box_sizes.box
