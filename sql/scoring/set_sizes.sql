-- One row per record: the size of its set. An empty set counts its stand-in item, which only empty sets share.
SELECT
    record,
    count(*)::DOUBLE AS size
FROM {{ items }}
GROUP BY record
