-- One row: the edit distances between all ordered pairs of a dictionary's values, as a list in order of their codes.
-- The extremes cover the pairs that two records make: the least, the most, and the fewest between values that differ.
WITH distances AS (
    SELECT
        raw.code AS raw_code,
        anon.code AS anon_code,
        CASE WHEN raw.n_raw > 0 AND anon.n_anon > 0 THEN levenshtein(raw.value, anon.value) END::DOUBLE AS edits
    FROM {{ dictionary }} AS raw
    CROSS JOIN {{ dictionary }} AS anon
)

SELECT
    list(coalesce(edits, 0) ORDER BY raw_code, anon_code) AS matrix,
    min(edits) AS least,
    max(edits) AS most,
    coalesce(min(edits) FILTER (edits > 0), 1) AS fewest
FROM distances
