-- One row per listed word that the column holds.
SELECT text
FROM {{ labels }}
WHERE list_contains({{ words | literal }}, text)
