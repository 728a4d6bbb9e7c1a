-- As standings.sql, for an attacker who picks among the RAW records that equal the released one, and else gives up.
SELECT
    attacked.record,
    if(anon.twin = known.twin, 0, NULL) AS better,
    if(anon.twin = known.twin, anon.n_raw, NULL) AS alike,
    coalesce(1 / alike, 0) AS risk,
    if(anon.n_raw > 0, 1 / anon.n_raw, 0) AS confidence
FROM {{ attacked }} AS attacked
INNER JOIN {{ twins.anon.table }} AS anon ON attacked.record = anon.record
INNER JOIN {{ twins.raw.table }} AS known ON attacked.raw_record = known.record
