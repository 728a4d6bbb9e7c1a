-- One row per distinct text among a seeded share of the records, NULL aside.
WITH sampled AS (
    SELECT {{ text }} AS text
    FROM {{ records }}
    WHERE uniform(0, record) <= {{ share | literal }}
)

SELECT
    text,
    count(*) AS n
FROM sampled
WHERE text IS NOT NULL
GROUP BY text
