-- One row per row of an attacked key and row of the other side with the same item. A NULL item is shared by nobody.
SELECT
    raw_row.key AS raw_key,
    anon_row.key AS anon_key,
    raw_row.item,
    {{ gain }} AS gain
FROM {{ their_items }} AS {{ other }}_row
INNER JOIN (
    SELECT own.* FROM {{ own_items }} AS own
    WHERE own.key IN (SELECT reaching.{{ key }} FROM {{ attacked }} AS reaching)
) AS {{ per }}_row ON raw_row.item = anon_row.item
