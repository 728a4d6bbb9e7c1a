-- The listed pairs in a fixed order, so that the same seed settles their ties in the same way.
SELECT
    record,
    partner,
    score
FROM {{ pairs }}
ORDER BY record, partner
