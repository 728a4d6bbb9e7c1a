-- The rows of a long table that belong to the attacked records.
SELECT *
FROM {{ own_items }}
WHERE key IN (SELECT reaching.{{ key }} FROM {{ attacked }} AS reaching)
