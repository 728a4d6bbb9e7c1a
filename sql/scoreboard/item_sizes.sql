-- One row per item: how many rows name it. The table is a long one, or its postings.
SELECT
    item,
    {{ 'sum(len("keys"))::BIGINT' if packed else "count(*)" }} AS n_rows
FROM {{ events }}
GROUP BY item
