-- The RAW events, each with how much likelier its person is to make that very event than anyone is to name its item.
SELECT
    * EXCLUDE (event_number),
    count(*) OVER () / count(*) OVER (PARTITION BY item) / count(*) OVER (PARTITION BY "key") AS odds
FROM {{ events }}
