-- The edit distance between two texts, in characters.
SELECT levenshtein({{ raw }}, {{ anon }})::DOUBLE
