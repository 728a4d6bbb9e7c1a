-- A row is a site. Each run of sites in sorted order is one area, counted from 1.
SELECT
    site,
    (row_number() OVER (ORDER BY site) - 1) // {{ run_length }} + 1 AS area
FROM {{ sites }}
