-- One row: about how many records differ in their features. It only decides whether merging is worth it.
SELECT count(DISTINCT hash({{ keys | join(", ") }})) AS n
FROM {{ records }}
