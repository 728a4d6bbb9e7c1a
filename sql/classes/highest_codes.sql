-- One row: the highest code in each column, which says how many bits it needs.
SELECT max(COLUMNS('^code'))
FROM {{ codes }}
