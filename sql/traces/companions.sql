-- A row is a chain from this range of seats. `others_j` counts the other people, in one part of the population, whose
-- traces hold its first j points; the counts add up over the parts. A chain whose first two points nobody shares has
-- no row. Run with the joins as written, the matches stream past the visitors and are never stored.
WITH chains AS MATERIALIZED (
    SELECT *
    FROM {{ chains }}
    WHERE seat >= {{ start }} AND seat < {{ stop }} AND most > 1
),

visitors AS MATERIALIZED (
    SELECT *
    FROM {{ visitors }}
    WHERE
        bench >= {{ first_bench }} AND bench < {{ stop_bench }}
        AND point IN (
            SELECT DISTINCT unnest([point_{{ steps | join(', point_') }}]) FROM chains
        )
),

-- Of the first two points, the one on fewer benches leads.
starts AS (
    SELECT
        chains.*,
        coalesce(one.n_benches, 0) <= coalesce(two.n_benches, 0) AS in_order,
        if(in_order, chains.point_1, chains.point_2) AS leader,
        if(in_order, chains.point_2, chains.point_1)::{{ key_type }} * {{ stop_bench }} AS follower_key,
        chains.seat // {{ bench_size }} AS own_bench,
        1::BIGINT << (chains.seat % {{ bench_size }}) AS own_bit
    FROM chains
    LEFT JOIN {{ busy_points }} AS one ON chains.point_1 = one.point
    LEFT JOIN {{ busy_points }} AS two ON chains.point_2 = two.point
),

-- Most of the time goes here, and one key is quicker to look up than two.
sharers_2 AS (
    SELECT
        starts.*,
        one.bench,
        (one.bits & two.bits) - (one.bench = starts.own_bench)::BIGINT * starts.own_bit AS bits_2
    FROM starts
    INNER JOIN visitors AS one ON starts.leader = one.point
    INNER JOIN visitors AS two
        ON starts.follower_key + one.bench = two.point::{{ key_type }} * {{ stop_bench }} + two.bench
    WHERE bits_2 <> 0
),

{% for j in steps[2:] %}
sharers_{{ j }} AS (
    SELECT
        earlier.*,
        earlier.bits_{{ j - 1 }} & coalesce(visitors.bits, 0) AS bits_{{ j }}
    FROM sharers_{{ j - 1 }} AS earlier
    LEFT JOIN visitors ON earlier.point_{{ j }} = visitors.point AND earlier.bench = visitors.bench
),

{% endfor %}
companions AS (
    SELECT
        {% for j in steps[1:] %}
        sum(bit_count(bits_{{ j }}))::INTEGER AS others_{{ j }},
        {% endfor %}
        chain_id
    FROM sharers_{{ steps[-1] }}
    GROUP BY chain_id
)

SELECT *
FROM companions
