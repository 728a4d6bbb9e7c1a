-- A row is a chain: distinct entries of one person's trace, in order. Its first j points are a subset to try, for each
-- j from `fewest` to `most`; points past `most` are NULL. Where every subset is tried, each is a chain of its own.
-- Where subsets are drawn, one chain serves every k, as the start of an even draw is an even draw too.
WITH traces AS (
    SELECT *
    FROM {{ traces }}
    WHERE seat >= {{ start }} AND seat < {{ stop }} AND is_sampled
),

drawn_sizes AS (
    SELECT
        trace_length,
        min(n_known) AS fewest,
        max(n_known) AS most,
        max(n_subsets) AS n_subsets
    FROM {{ plan }}
    WHERE NOT exhaustive
    GROUP BY trace_length
),

attempts AS (
    SELECT
        traces.*,
        drawn_sizes.fewest,
        drawn_sizes.most,
        traces.own_seed + unnest(range(drawn_sizes.n_subsets)) * 2654435769 AS state
    FROM traces
    INNER JOIN drawn_sizes ON traces.trace_length = drawn_sizes.trace_length
),

-- Pick j is a position among the entries that the earlier picks left. Stepping from the person's seed in odd
-- strides and mixing once is several times cheaper than a nested draw().
picks_{{ steps[-1] }} AS (
    SELECT
        {% for j in steps %}
        1 + ((mix(state + {{ j * 2246822507 }}) * greatest(trace_length - {{ j - 1 }}, 0)) >> 32) AS pick_{{ j }},
        {% endfor %}
        seat,
        points,
        trace_length,
        fewest,
        most
    FROM attempts
),

-- Putting the earlier picks back, last first, turns these into positions in the whole trace.
{% for i in steps[:-1] | reverse %}
picks_{{ i }} AS (
    SELECT
        * REPLACE (
            {% for j in steps[i:] %}
            pick_{{ j }} + (pick_{{ j }} >= pick_{{ i }})::INTEGER AS pick_{{ j }}{{ "," if not loop.last }}
            {% endfor %}
        )
    FROM picks_{{ i + 1 }}
),

{% endfor %}
chains AS (
    SELECT
        {% for j in steps %}
        points[if(most >= {{ j }}, pick_{{ j }}, NULL)] AS point_{{ j }},
        {% endfor %}
        seat,
        trace_length,
        fewest,
        most
    FROM picks_1
    UNION ALL
    SELECT
        {% for j in steps %}
        traces.points[patterns.positions[{{ j }}]] AS point_{{ j }},
        {% endfor %}
        traces.seat,
        traces.trace_length,
        patterns.n_known AS fewest,
        patterns.n_known AS most
    FROM traces
    INNER JOIN {{ patterns }} AS patterns ON traces.trace_length = patterns.trace_length
)

SELECT
    {{ start }} * 4294967296 + row_number() OVER () AS chain_id,
    *
FROM chains
