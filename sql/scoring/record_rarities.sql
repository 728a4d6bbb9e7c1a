-- One row per ANON record: the weight of its value.
SELECT
    coded.record,
    weights.weight
FROM {{ coded }} AS coded
INNER JOIN {{ weights }} AS weights ON coded.code = weights.code
