-- One row per record and distinct item of its list, with how often it is listed.
-- Under `multiset`, one row per repeat instead. An empty list has one row: the empty text, listed 0 times.
-- Given `bins`, an item is the bin that it falls in, if any. A number's bin takes it however it is written, as 08 or 8.
WITH lists AS (
    SELECT
        record,
        {{ items }} AS items
    FROM {{ records }}
),

mentions AS (
    SELECT
        record,
        unnest(items) AS item
    FROM lists
),

counted AS (
    SELECT
        record,
        {% if bins %}
        coalesce(
            list_position({{ bins.texts | literal }}::VARCHAR[], item),
            -list_position({{ bins.numbers | literal }}::DOUBLE[], try_cast(item AS DOUBLE))
        )::VARCHAR AS value,
        {% else %}
        item AS value,
        {% endif %}
        count(*)::INTEGER AS n
    FROM mentions
    WHERE value IS NOT NULL
    GROUP BY record, value
)

SELECT
    records.record,
    coalesce(counted.value, '') AS value,
    coalesce(counted.n, 0) AS n,
    {{ "unnest(range(coalesce(counted.n, 1)))" if multiset else "0" }} AS occurrence
FROM {{ records }} AS records
LEFT JOIN counted ON records.record = counted.record
