-- A row is a value's time bin, in the order given.
SELECT {{ time_bin }} AS bin
FROM {{ table }}
ORDER BY position
