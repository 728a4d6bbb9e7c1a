-- One row per kept pair, in order, with the score's own sign again.
SELECT
    raw_record,
    anon_record,
    0 + {{ sign | literal }} * distance AS score
FROM {{ pairs }}
ORDER BY anon_record, raw_record
