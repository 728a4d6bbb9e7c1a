-- As shared_gains.sql, for the listed pairs of records alone.
WITH listed_keys AS (
    SELECT DISTINCT
        own.key AS own_key,
        theirs.key AS their_key
    FROM {{ pairs }} AS listed
    INNER JOIN (SELECT record, {{ key_value }} AS key FROM {{ key_table }}) AS own -- noqa: LT09
        ON listed.{{ probe }} = own.record
    INNER JOIN (SELECT record, {{ their_value }} AS key FROM {{ their_table }}) AS theirs -- noqa: LT09
        ON listed.{{ candidate }} = theirs.record
    WHERE own.key IN (SELECT reaching.{{ key }} FROM {{ attacked }} AS reaching)
),

-- OFFSET keeps the planner from joining the two sides on their items first.
sought AS (
    SELECT
        own.*,
        listed_keys.their_key
    FROM {{ own_items }} AS own
    INNER JOIN listed_keys ON own.key = listed_keys.own_key
    OFFSET 0
)

SELECT
    raw_row.key AS raw_key,
    anon_row.key AS anon_key,
    raw_row.item,
    {{ gain }} AS gain
FROM {{ their_items }} AS {{ other }}_row
INNER JOIN sought AS {{ per }}_row ON raw_row.item = anon_row.item AND {{ other }}_row.key = {{ per }}_row.their_key
