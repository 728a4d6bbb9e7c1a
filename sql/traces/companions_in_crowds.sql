-- As companions.sql, for points so crowded that few benches are empty: the visitors of a point, in this part of the
-- population, are then one string of bits. Chains that nobody shares may have a row of zeros.
WITH chains AS MATERIALIZED (
    SELECT *
    FROM {{ chains }}
    WHERE seat >= {{ start }} AND seat < {{ stop }} AND most > 1
),

visits AS (
    SELECT
        seat,
        unnest(points) AS point  -- noqa: RF04
    FROM {{ traces }}
    WHERE seat >= {{ first_seat }} AND seat < {{ stop_seat }}
),

visitors AS MATERIALIZED (
    SELECT
        point,
        bitstring_agg(seat, {{ first_seat }}, {{ stop_seat - 1 }}) AS bits
    FROM visits
    WHERE
        point IN (
            SELECT DISTINCT unnest([point_{{ steps | join(', point_') }}]) FROM chains
        )
    GROUP BY point
),

sharers_1 AS (
    SELECT
        chains.*,
        (chains.seat >= {{ first_seat }} AND chains.seat < {{ stop_seat }})::INTEGER AS own,
        visitors.bits AS bits_1
    FROM chains
    INNER JOIN visitors ON chains.point_1 = visitors.point
),

{% for j in steps[1:] %}
sharers_{{ j }} AS (
    SELECT
        earlier.*,
        earlier.bits_{{ j - 1 }} & visitors.bits AS bits_{{ j }}
    FROM sharers_{{ j - 1 }} AS earlier
    LEFT JOIN visitors ON earlier.point_{{ j }} = visitors.point
),

{% endfor %}
companions AS (
    SELECT
        {% for j in steps[1:] %}
        coalesce(bit_count(bits_{{ j }}) - own, 0)::INTEGER AS others_{{ j }},
        {% endfor %}
        chain_id
    FROM sharers_{{ steps[-1] }}
)

SELECT *
FROM companions
