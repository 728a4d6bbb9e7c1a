-- The groups in Z-order: `code` interleaves the bits of their cells on all axes. `mid_i` is their place on axis i.
WITH shares AS (
    SELECT
        {% for d in dimensions %}
        {{ features[loop.index0] }}::DOUBLE AS mid_{{ loop.index0 }},
        (mid_{{ loop.index0 }} - {{ d.low | literal }}) * {{ (2 ** (d.bits | length) / d.width) | literal }} AS at_{{ loop.index0 }},
        {% endfor %}
        * EXCLUDE (place)
    FROM {{ groups }}
),

cells AS (
    SELECT
        {% for d in dimensions %}
        {% set at, last = "at_" ~ loop.index0, 2 ** (d.bits | length) - 1 %}
        floor(CASE WHEN {{ at }} < 0 THEN 0 WHEN {{ at }} > {{ last }} THEN {{ last }} ELSE {{ at }} END)::BIGINT AS cell_{{ loop.index0 }},
        {% endfor %}
        COLUMNS('^(mid_|raw_|anon_|true_score|leader|n$).*')
    FROM shares
)

SELECT
    COLUMNS('^(mid_|raw_|anon_|true_score|leader|n$).*'),
    0::BIGINT
    {% for d in dimensions %}
    {% set cell = "cell_" ~ loop.index0 %}
    {% for bit in d.bits %}
    + ({{ cell }} & {{ 2 ** loop.revindex0 }}) * {{ 2 ** (bit - loop.revindex0) }}
    {% endfor %}
    {% endfor %}
        AS code
FROM cells
ORDER BY code, leader
