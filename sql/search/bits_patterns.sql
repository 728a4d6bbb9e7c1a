-- One row per candidate in each `wanted` slot (`probe`, `postings`, and a `tag` to pass on).
-- Its `pattern` has a bit set for each of the group's slots that it is in.
WITH sought AS (
    SELECT
        probe,
        tag,
        unnest(postings) AS posting
    FROM wanted
),

met AS (
    SELECT
        bitmaps.*,
        sought.tag,
        unnest(postings.keys) AS candidate
    FROM {{ postings }} AS postings
    INNER JOIN sought ON postings.posting = sought.posting
    INNER JOIN bitmaps ON sought.probe = bitmaps.probe
)

SELECT
    probe,
    tag,
    candidate,
    {{ pattern }} AS pattern
FROM met
