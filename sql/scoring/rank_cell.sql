-- A score's cell, from 0 to the number of cells. Cells widen with the score. Only rounding puts a score below `low`.
SELECT ({{ rate | literal }} * ln(1 + abs({{ score }} - {{ low | literal }}) * {{ (1 / unit) | literal }}))::INTEGER
