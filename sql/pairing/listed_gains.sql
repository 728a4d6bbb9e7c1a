-- As shared_gains.sql, for the listed pairs of records alone.
WITH own_keys AS (
    SELECT
        record,
        {{ key_value }} AS own_key
    FROM {{ key_table }}
),

their_keys AS (
    SELECT
        record,
        {{ their_value }} AS their_key
    FROM {{ their_table }}
),

listed_keys AS (
    SELECT DISTINCT
        own_keys.own_key,
        their_keys.their_key
    FROM {{ pairs }} AS listed
    INNER JOIN own_keys ON listed.{{ probe }} = own_keys.record
    INNER JOIN their_keys ON listed.{{ candidate }} = their_keys.record
    WHERE own_keys.own_key IN (SELECT reaching.{{ key }} FROM {{ attacked }} AS reaching)
),

-- OFFSET keeps the planner from joining the two sides on their items first.
sought AS (
    SELECT
        own.*,
        listed_keys.their_key
    FROM {{ own_items }} AS own
    INNER JOIN listed_keys ON own.key = listed_keys.own_key
    OFFSET 0 -- noqa: AM09
)

SELECT
    {{ per }}_row.key AS {{ per }}_key,
    {{ per }}_row.their_key AS {{ other }}_key,
    raw_row.item,
    {{ gain }} AS gain
FROM {{ their_items }} AS {{ other }}_row
INNER JOIN sought AS {{ per }}_row ON raw_row.item = anon_row.item
{% if packed %}
WHERE if({{ gain }} <> 0, list_contains({{ other }}_row.keys, {{ per }}_row.their_key), FALSE)
{% else %}
WHERE {{ gain }} <> 0 AND {{ other }}_row.key = {{ per }}_row.their_key
{% endif %}
