-- The gains of the pairs whose candidate is in a sample.
SELECT *
FROM (
    {{ gains | indent(4) }}
)
WHERE {{ other }}_key IN (SELECT drawn.{{ their_key }} FROM {{ sample }} AS drawn)
