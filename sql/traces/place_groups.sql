-- A row is a value's area, in the order given.
SELECT areas.area
FROM {{ table }} AS given
INNER JOIN {{ areas }} AS areas ON {{ site }} = areas.site
ORDER BY given.position
