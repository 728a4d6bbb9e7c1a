-- One row per label that holds a RAW value: the lowest and highest code in it.
SELECT
    label,
    min(first_code) AS first_code,
    max(last_code) AS last_code
FROM {{ runs }}
GROUP BY label
