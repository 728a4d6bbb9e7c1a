-- One row: how many items each side has, and the share of the released (person, item) rows whose item RAW has too,
-- for no fewer people than chance allows. Shuffled codes put a popular item under the code of a rare one.
WITH known AS (
    SELECT
        item,
        count(*) AS n
    FROM {{ raw }}
    GROUP BY item
),

released AS (
    SELECT
        item,
        count(*) AS n
    FROM {{ anon }}
    GROUP BY item
),

expected AS (
    SELECT
        released.n,
        known.n * greatest(sum(released.n) OVER () / sum(known.n) OVER (), 1) AS n_known
    FROM released
    FULL JOIN known ON released.item = known.item
)

SELECT
    count(n_known) AS n_raw,
    count(n) AS n_anon,
    coalesce(sum(n) FILTER (n <= n_known + 3 * sqrt(2 * n_known)), 0) / sum(n) AS shared
FROM expected
