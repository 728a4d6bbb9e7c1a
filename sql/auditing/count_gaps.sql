-- One row: the chi-square of RAW against the release over the combinations of some columns' codes, and its degrees of
-- freedom. Two samples of different people give about 1 a degree; the same people give 0. NULL is a value.
WITH sides AS (
    SELECT
        [{{ values | join(", ") }}] AS combination,
        1 AS is_raw
    FROM {{ raw }}
    UNION ALL
    SELECT
        [{{ values | join(", ") }}] AS combination,
        0 AS is_raw
    FROM {{ anon }}
),

cells AS (
    SELECT
        count(*) AS n,
        sum(is_raw) AS n_raw,
        sum(n_raw) OVER () / sum(n) OVER () AS share
    FROM sides
    GROUP BY combination
)

SELECT
    round(sum((n_raw - n * share) ** 2 / (n * share * (1 - share))), 3) AS chi_square,
    count(*) - 1 AS freedom
FROM cells
