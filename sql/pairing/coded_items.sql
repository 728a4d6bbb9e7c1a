-- The rows of listed_items.sql, in order, with numbers for the items.
SELECT
    listed.record,
    dictionary.item,
    listed.n
FROM {{ listed }} AS listed
INNER JOIN {{ dictionary }} AS dictionary
    ON listed.value = dictionary.value AND listed.occurrence = dictionary.occurrence
ORDER BY listed.record, dictionary.item
