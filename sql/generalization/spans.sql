-- One row per ANON record, where no label has two runs: its run, and the RAW records in it. No run is from 0 to -1.
WITH running AS (
    SELECT
        code,
        n,
        sum(n) OVER (ORDER BY code) AS so_far
    FROM {{ coverage.raw_values }}
)

SELECT
    records.record,
    coalesce(runs.first_code, 0) AS first_code,
    coalesce(runs.last_code, -1) AS last_code,
    coalesce(highest.so_far - lowest.so_far + lowest.n, 0)::BIGINT AS n_contained
FROM {{ records }} AS records
LEFT JOIN {{ coverage.runs }} AS runs ON records.code_0 = runs.label
LEFT JOIN running AS lowest ON runs.first_code = lowest.code
LEFT JOIN running AS highest ON runs.last_code = highest.code
