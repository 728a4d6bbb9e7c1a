-- One row per distinct combination of RAW cells. Neighbours in the first column are stored together.
SELECT
    * EXCLUDE (record, leader),
    record AS point,
    row_number() OVER (ORDER BY code_0, record) - 1 AS place
FROM {{ records }}
WHERE record = leader
ORDER BY place
