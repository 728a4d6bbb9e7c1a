-- One row: how many items each side has, and the share of released events whose item RAW has too.
SELECT
    (SELECT count(DISTINCT known.item) FROM {{ raw }} AS known) AS n_raw,
    count(DISTINCT released.item) AS n_anon,
    avg((released.item IN (SELECT known.item FROM {{ raw }} AS known))::INTEGER) AS shared
FROM {{ anon }} AS released
