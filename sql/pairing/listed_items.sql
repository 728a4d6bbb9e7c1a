-- One row per record and distinct item of its list, with how often it is listed.
-- Under `multiset`, one row per repeat instead. An empty list has one row: the empty text, listed 0 times.
WITH lists AS (
    SELECT
        record,
        {{ items }} AS items
    FROM {{ records }}
),

mentions AS (
    SELECT
        record,
        unnest(items) AS value
    FROM lists
),

counted AS (
    SELECT
        record,
        value,
        count(*)::INTEGER AS n
    FROM mentions
    {% if only is not none %}
    WHERE value IN (SELECT unnest({{ only | literal }}))
    {% endif %}
    GROUP BY record, value
)

SELECT
    records.record,
    coalesce(counted.value, '') AS value,
    coalesce(counted.n, 0) AS n,
    {{ "unnest(range(coalesce(counted.n, 1)))" if multiset else "0" }} AS occurrence
FROM {{ records }} AS records
LEFT JOIN counted ON records.record = counted.record
