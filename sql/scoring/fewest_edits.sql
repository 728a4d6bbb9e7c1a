-- No more than the edit distance, and far quicker: each letter that only one text has takes an edit.
SELECT (bit_count(xor({{ raw }}, {{ anon }}))::DOUBLE + abs(bit_count({{ raw }}) - bit_count({{ anon }}))) / 2
