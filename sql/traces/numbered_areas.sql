-- A row is a site. Areas are counted from 1 in sorted order, which keeps neighbours together where it can.
SELECT
    site,
    dense_rank() OVER (ORDER BY {{ area }}) AS area
FROM {{ sites }}
