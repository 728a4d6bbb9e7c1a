-- As standings.sql, for an attacker who picks among the RAW records inside the released regions, and else gives up.
SELECT
    attacked.record,
    if(held.record IS NULL, NULL, 0) AS better,
    if(held.record IS NULL, NULL, counts.n_contained) AS alike,
    coalesce(1 / alike, 0) AS risk,
    if(counts.n_contained > 0, 1 / counts.n_contained, 0) AS confidence
FROM {{ attacked }} AS attacked
INNER JOIN {{ counts }} AS counts ON attacked.record = counts.record
LEFT JOIN {{ held }} AS held ON attacked.record = held.record
WHERE attacked.raw_record IS NOT NULL
