-- One row per ordered pair of a dictionary's values: their edit distance, and whether any two records make that pair.
SELECT
    raw.code AS raw_code,
    anon.code AS anon_code,
    raw.n_raw > 0 AND anon.n_anon > 0 AS occurs,
    if(occurs, levenshtein(raw.value, anon.value), 0)::DOUBLE AS edits
FROM {{ dictionary }} AS raw
CROSS JOIN {{ dictionary }} AS anon
ORDER BY raw_code, anon_code
