-- The groups in Z-order: `code` interleaves the bits of their cells on all axes.
WITH placed AS (
    SELECT
        {% for d in dimensions %}
        {% set i = loop.index0 %}
        floor(({{ d[role] }} - {{ d.low | literal }}) * {{ (d.n_cells / d.width) | literal }}) AS at_{{ i }},
        if(at_{{ i }} < {{ d.n_cells }}, if(at_{{ i }} < 0, 0, at_{{ i }}), {{ d.n_cells - 1 }})::BIGINT
            AS cell_{{ i }},
        {% endfor %}
        *
    FROM {{ groups }}
)

SELECT
    COLUMNS('^(raw_.*|anon_.*|true_score|leader|n)$'),
    0::BIGINT
    {% for d in dimensions %}
    {% set i = loop.index0 %}
    {% for bit in d.bits %}
    + (cell_{{ i }} & {{ 2 ** loop.revindex0 }}) * {{ 2 ** (bit - loop.revindex0) }}
    {% endfor %}
    {% endfor %}
        AS code
FROM placed
ORDER BY code, leader
