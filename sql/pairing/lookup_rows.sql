-- The rows of a lookup table that the attacked records can reach.
SELECT *
FROM {{ rows }}
WHERE {{ per }}_key IN (SELECT reaching.{{ key }} FROM {{ attacked }} AS reaching)
