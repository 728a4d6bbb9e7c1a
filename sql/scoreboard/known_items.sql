-- One row per item that the attacker knows of, with a small number for it. No other item can be shared.
SELECT
    item AS label,
    (row_number() OVER (ORDER BY item) - 1)::INTEGER AS code
FROM {{ events }}
GROUP BY item
