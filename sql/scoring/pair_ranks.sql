-- One row per pair of groups, by ANON group: its normalised rank, as a lookup table.
SELECT
    pairs.candidate AS raw_key,
    pairs.probe AS anon_key,
    runs.level
FROM ({{ pairs }}) AS pairs
ASOF INNER JOIN {{ runs }} AS runs ON pairs.score >= runs.cut
ORDER BY anon_key
