-- One row per distinct RAW value. Numbers come first, in order, so that an interval is one run of codes.
SELECT
    (row_number() OVER (ORDER BY numbers.number NULLS LAST, labels.label) - 1)::INTEGER AS code,
    labels.text,
    labels.comparable,
    numbers.number,
    labels.n
FROM {{ labels }} AS labels
LEFT JOIN {{ numbers }} AS numbers ON labels.label = numbers.label
