-- One row per pair of a seeded sample: some true pairs, and for their ANON records other candidates from each block.
-- Those are evenly spaced from a random start, so all the members of a block have the same chance.
WITH chosen AS MATERIALIZED (
    SELECT
        raw_record,
        anon_record
    FROM {{ truth }}
    ORDER BY draw(5, anon_record)
    LIMIT {{ n_records }}
),

sought AS MATERIALIZED (
    SELECT
        record,
        block
    FROM {{ anon }}
    WHERE record IN (SELECT chosen.anon_record FROM chosen)
),

members AS MATERIALIZED (
    SELECT
        record,
        block,
        row_number() OVER (PARTITION BY block ORDER BY record) - 1 AS seat
    FROM {{ raw }}
    WHERE block IN (SELECT sought.block FROM sought)
),

sizes AS (
    SELECT
        block,
        count(*) AS n
    FROM members
    GROUP BY block
),

draws AS (
    SELECT
        sought.record,
        sought.block,
        floor((turns.range + uniform(6, sought.record)) * sizes.n / {{ n_candidates }})::BIGINT AS seat
    FROM sought
    INNER JOIN sizes ON sought.block = sizes.block
    CROSS JOIN range({{ n_candidates }}) AS turns
)

SELECT * FROM chosen
UNION
SELECT
    members.record AS raw_record,
    draws.record AS anon_record
FROM draws
INNER JOIN members ON draws.block = members.block AND draws.seat = members.seat
