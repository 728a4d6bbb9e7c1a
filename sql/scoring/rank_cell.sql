-- A score's cell, from 0 to n_cells. Cells widen with the score, and the least score has the first to itself.
SELECT least(
    ceil({{ rate | literal }} * ln(1 + greatest({{ score }} - {{ low | literal }}, 0) * {{ (1 / unit) | literal }})),
    {{ n_cells }}
)::INTEGER
