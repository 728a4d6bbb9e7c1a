-- A row is a distinct place, as a site and as the value that a hierarchy is asked about.
SELECT DISTINCT
    {{ site }} AS site,
    {{ label }} AS place
FROM {{ events }}
