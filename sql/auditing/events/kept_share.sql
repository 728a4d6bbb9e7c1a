-- One row: the share of one side's events, of people in both tables, whose `label` their person has on the other too.
-- That side is the release, unless RAW has under half as many events: it could then account for few of them.
WITH sides AS (
    SELECT
        truth.anon_record AS person,
        events.{{ label }} AS label,
        TRUE AS is_raw
    FROM {{ raw }} AS events
    INNER JOIN {{ truth }} AS truth ON events.key = truth.raw_record
    UNION ALL
    SELECT
        events.key AS person,
        events.{{ label }} AS label,
        FALSE AS is_raw
    FROM {{ anon }} AS events
    SEMI JOIN {{ truth }} AS truth ON events.key = truth.anon_record
),

labels AS (
    SELECT
        count(*) FILTER (is_raw) AS n_raw,
        count(*) FILTER (NOT is_raw) AS n_anon,
        n_raw > 0 AND n_anon > 0 AND label IS NOT NULL AS is_kept
    FROM sides
    GROUP BY person, label
)

SELECT
    coalesce(
        CASE
            WHEN 2 * sum(n_raw) < sum(n_anon) THEN sum(n_raw) FILTER (is_kept) / greatest(sum(n_raw), 1)
            ELSE sum(n_anon) FILTER (is_kept) / greatest(sum(n_anon), 1)
        END,
        0
    ) AS share
FROM labels
