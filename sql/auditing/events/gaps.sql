-- For a seeded sample of the released events, two rows each at most. The one that `is_own` has each value's gap to the
-- nearest among its person's RAW events of that item. The other has its gaps to one of anybody else's, drawn evenly.
WITH sampled AS MATERIALIZED (
    SELECT
        anon.*,
        truth.raw_record
    FROM {{ anon }} AS anon
    INNER JOIN {{ truth }} AS truth ON anon.key = truth.anon_record
    ORDER BY draw({{ seed }}, anon.event_number), anon.event_number
    LIMIT {{ size }}
),

runs AS (
    SELECT
        item,
        min(event_number) AS first_event,
        count(*) AS n
    FROM {{ raw }}
    GROUP BY item
),

drawn AS (
    SELECT
        sampled.*,
        runs.first_event + draw({{ seed }} + 1, sampled.event_number) % runs.n AS other_event
    FROM sampled
    INNER JOIN runs ON sampled.item = runs.item
)

SELECT
    {% for gap in gaps %}
    min({{ gap }}) AS gap{{ loop.index0 }},
    {% endfor %}
    TRUE AS is_own
FROM sampled AS anon_row
INNER JOIN {{ raw }} AS raw_row ON anon_row.raw_record = raw_row.key AND anon_row.item = raw_row.item
GROUP BY anon_row.event_number
UNION ALL
SELECT
    {% for gap in gaps %}
    {{ gap }} AS gap{{ loop.index0 }},
    {% endfor %}
    FALSE AS is_own
FROM drawn AS anon_row
INNER JOIN {{ raw }} AS raw_row ON anon_row.other_event = raw_row.event_number AND anon_row.raw_record <> raw_row.key
