-- One row: how many rows repeat an earlier row's label.
SELECT count(*) - count(DISTINCT {{ label }}) AS repeats
FROM {{ rows }}
