-- The rows of listing.sql, by ANON id and then RAW id.
SELECT * FROM {{ listing }}
ORDER BY "ANON_ROW_NUMBER", "RAW_ROW_NUMBER"
