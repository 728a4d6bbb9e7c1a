-- One row: the length that all of a column's codes of digits have, or NULL if they differ.
SELECT if(min(length({{ text }})) = max(length({{ text }})), min(length({{ text }})), NULL) AS width
FROM {{ table }}
WHERE regexp_full_match({{ text }}, '\d+')
