-- The rows of a lookup table that the attacked records can reach.
SELECT *
FROM {{ table }}
WHERE {{ key.side }}_key IN (SELECT reaching.{{ key }} FROM {{ attacked }} AS reaching)
