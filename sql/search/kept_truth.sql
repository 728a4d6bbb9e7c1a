-- One row per true pair that blocking kept.
-- The first join is done on its own, or DuckDB may begin by pairing everyone who shares a block.
WITH anon_blocks AS MATERIALIZED (
    SELECT
        truth.raw_record,
        truth.anon_record,
        anon.block
    FROM {{ truth }} AS truth
    INNER JOIN {{ anon }} AS anon ON truth.anon_record = anon.record
)

SELECT DISTINCT
    anon_blocks.raw_record,
    anon_blocks.anon_record
FROM anon_blocks
INNER JOIN {{ raw }} AS raw ON anon_blocks.raw_record = raw.record AND anon_blocks.block = raw.block
