-- One row: how many labels hold the average RAW record, the share of all pairs that the column lets through,
-- and whether any label holds several runs.
WITH running AS (
    SELECT
        code,
        n,
        sum(n) OVER (ORDER BY code) AS so_far,
        sum(n) OVER () AS total
    FROM {{ coverage.raw_values }}
),

shares AS (
    SELECT
        runs.label,
        (highest.so_far - lowest.so_far + lowest.n) / lowest.total AS share
    FROM {{ coverage.runs }} AS runs
    INNER JOIN running AS lowest ON runs.first_code = lowest.code
    INNER JOIN running AS highest ON runs.last_code = highest.code
)

SELECT
    round(coalesce(sum(shares.share), 0), 6) AS labels_per_record,
    coalesce(sum(shares.share * labels.n), 0)
    / (SELECT sum(everyone.n) FROM {{ coverage.labels }} AS everyone) AS share_of_pairs,
    count(*) > count(DISTINCT shares.label) AS has_gaps
FROM shares
INNER JOIN {{ coverage.labels }} AS labels ON shares.label = labels.label
