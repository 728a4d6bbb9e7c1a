-- A row is a distinct site.
SELECT DISTINCT {{ site }} AS site
FROM {{ events }}
