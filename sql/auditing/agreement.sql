-- One row: the share of the true pairs that agree on all of some columns' codes.
WITH raw AS (
    SELECT
        record,
        [{{ values | join(", ") }}] AS combination
    FROM {{ raw }}
),

anon AS (
    SELECT
        record,
        [{{ values | join(", ") }}] AS combination
    FROM {{ anon }}
)

SELECT avg((raw.combination IS NOT DISTINCT FROM anon.combination)::INTEGER) AS share
FROM {{ truth }} AS truth
INNER JOIN raw ON truth.raw_record = raw.record
INNER JOIN anon ON truth.anon_record = anon.record
