-- One row per item of a part: how many rows name it, and how many people. The table is a long one, or its postings.
-- For a common item, a bit a person counts them quickest.
{% set person = "unnest(events.keys)" if packed else "events.key" %}
WITH sizes AS (
    SELECT * FROM {{ sizes }}
    WHERE item % {{ n_parts }} = {{ part }}
),

common AS (
    SELECT
        events.item,
        {{ person }} AS person
    FROM {{ events }} AS events
    WHERE
        events.item IN (
            SELECT sizes.item FROM sizes
            WHERE sizes.n_rows >= {{ common_from }}
        )
),

rare AS (
    SELECT
        events.item,
        {{ person }} AS person
    FROM {{ events }} AS events
    WHERE
        events.item IN (
            SELECT sizes.item FROM sizes
            WHERE sizes.n_rows < {{ common_from }}
        )
),

counts AS (
    SELECT
        item,
        bit_count(bitstring_agg(person, 0, {{ n_people }})) AS n_people
    FROM common
    GROUP BY item
    UNION ALL
    SELECT
        item,
        count(DISTINCT person) AS n_people
    FROM rare
    GROUP BY item
)

SELECT
    sizes.*,
    counts.n_people
FROM counts
INNER JOIN sizes ON counts.item = sizes.item
