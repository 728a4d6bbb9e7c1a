-- The seconds since 1970 at which the first time, day, month or year in a label begins; NULL if it names none.
SELECT epoch(coalesce(
    try_cast(label AS TIMESTAMP),
    try_strptime(regexp_extract(label, '\d{4}(-\d\d\b){0,2}'), ['%Y-%m-%d', '%Y-%m', '%Y'])
))
