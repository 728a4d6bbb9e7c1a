-- One row: the least and most edits between any two records, and the fewest between two that differ.
SELECT
    min(edits) AS least,
    max(edits) AS most,
    coalesce(min(edits) FILTER (edits > 0), 1) AS fewest
FROM {{ matrix }}
WHERE occurs
