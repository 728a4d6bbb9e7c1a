-- One row: about how many records differ in their features, from one in `every` of their combinations.
-- It only decides whether merging is worth it.
WITH fingerprints AS (
    SELECT hash({{ keys | join(", ") }}) AS fingerprint
    FROM {{ records }}
)

SELECT count(DISTINCT fingerprint) * {{ every }} AS n
FROM fingerprints
WHERE fingerprint <= {{ (2 ** 64 - 1) // every }}::UBIGINT
