-- A row is a subset that was tried, with the size of its anonymity set: everyone whose trace holds it, its owner too.
WITH companions AS (
    SELECT
        {% for j in steps[1:] %}
        sum(others_{{ j }})::INTEGER AS others_{{ j }},
        {% endfor %}
        chain_id
    FROM {{ companions }}
    GROUP BY chain_id
),

starts AS (
    SELECT
        chains.seat,
        chains.trace_length,
        chains.fewest,
        chains.most,
        unnest({{ steps | literal }}) AS n_known,
        unnest([
            crowds.crowd,
            {% for j in steps[1:] %}
            1 + coalesce(companions.others_{{ j }}, 0),
            {% endfor %}
        ]) AS set_size
    FROM {{ chains }} AS chains
    INNER JOIN {{ crowds }} AS crowds ON chains.point_1 = crowds.point
    LEFT JOIN companions ON chains.chain_id = companions.chain_id
)

SELECT
    seat,
    trace_length,
    n_known,
    set_size
FROM starts
WHERE n_known BETWEEN fewest AND most
