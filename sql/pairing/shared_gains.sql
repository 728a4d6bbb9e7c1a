-- One row per row in `own_rows` and row of the other side with the same item, where the two gain something.
-- A NULL item is shared by nobody. Postings are unpacked last, so each gain is worked out once for all their keys.
SELECT
    {{ per }}_row.key AS {{ per }}_key,
    {{ "unnest(%s_row.keys)" % other if packed else "%s_row.key" % other }} AS {{ other }}_key,
    raw_row.item,
    {{ gain }} AS gain
FROM {{ their_items }} AS {{ other }}_row
INNER JOIN ({{ own_rows }}) AS {{ per }}_row ON raw_row.item = anon_row.item
WHERE {{ gain }} <> 0
