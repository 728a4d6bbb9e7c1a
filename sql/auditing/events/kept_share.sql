-- One row: the share of the released events, of people in both tables, whose `label` their person also has in RAW.
WITH own AS (
    SELECT DISTINCT
        truth.anon_record AS "key",
        events.{{ label }}
    FROM {{ raw }} AS events
    INNER JOIN {{ truth }} AS truth ON events.key = truth.raw_record
)

SELECT count(own.key) / greatest(count(*), 1) AS share
FROM {{ anon }} AS events
SEMI JOIN {{ truth }} AS truth ON events.key = truth.anon_record
LEFT JOIN own ON events.key = own.key AND events.{{ label }} = own.{{ label }}
