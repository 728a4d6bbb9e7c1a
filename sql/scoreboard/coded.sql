-- The rows of a long table whose item the attacker knows of, with the item's number in its place.
SELECT events.* REPLACE (known.code AS item)
FROM {{ events }} AS events
INNER JOIN {{ known }} AS known ON events.item = known.label
