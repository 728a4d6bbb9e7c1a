-- The groups in Z-order: `code` interleaves the bits of their cells on all axes.
-- Each cell's number is raised to the top of a word, as shifting bits down is four times quicker than shifting them up.
WITH placed AS (
    SELECT
        {% for d in dimensions %}
        {% set i = loop.index0 %}
        floor(({{ d[role] }} - {{ d.low | literal }}) * {{ (d.n_cells / d.width) | literal }}) AS at_{{ i }},
        if(at_{{ i }} < {{ d.n_cells }}, if(at_{{ i }} < 0, 0, at_{{ i }}), {{ d.n_cells - 1 }})::BIGINT
        * {{ 2 ** 62 // d.n_cells }} AS cell_{{ i }},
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
    | ((cell_{{ i }} >> {{ 62 - loop.index - bit }}) & {{ 2 ** bit }})
    {% endfor %}
    {% endfor %}
        AS code
FROM placed
ORDER BY code, leader
