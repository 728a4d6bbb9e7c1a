-- One row per chosen group of the slice. For each of its slots: a bit per candidate, how many are set, and their gain.
WITH own_slots AS MATERIALIZED (
    SELECT
        *,
        unnest(postings) AS posting
    FROM {{ slots }}
    WHERE probe BETWEEN {{ first }} AND {{ last }} AND probe IN (SELECT chosen.leader FROM {{ chosen }} AS chosen)
),

maps AS (
    SELECT
        posting,
        list_aggregate("keys", 'bitstring_agg', 0, {{ n_pool }}) AS bits
    FROM {{ postings }}
    SEMI JOIN own_slots USING (posting) -- noqa: ST07
)

SELECT
    {% for i in range(width) %}
    coalesce(bit_or(maps.bits) FILTER (own_slots.slot = {{ i }}), bitstring('0', {{ n_pool + 1 }})) AS bits_{{ i }},
    max(if(own_slots.slot = {{ i }}, own_slots.n, 0)) AS n_{{ i }},
    max(if(own_slots.slot = {{ i }}, own_slots.slot_gain, 0)) AS gain_{{ i }},
    {% endfor %}
    own_slots.probe
FROM maps
INNER JOIN own_slots ON maps.posting = own_slots.posting
GROUP BY own_slots.probe
