-- How alike two texts are: 4 equal, 3 one edit apart, 2 two edits, 1 up to a third of the letters, else (or missing) 0.
SELECT coalesce(list_transform(
    [levenshtein({{ raw }}, {{ anon }})],
    LAMBDA edits: if(edits <= least({{ length }} // 2, greatest({{ length }} // 3, 2)), 4 - least(edits, 3), 0)
)[1], 0)
