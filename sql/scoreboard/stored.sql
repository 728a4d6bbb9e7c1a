-- A long table as it is, so that its source is read only once.
SELECT *
FROM {{ events }}
