-- The edit distance between two coded texts, worked out once per distinct pair.
SELECT list_extract((SELECT list(edits) FROM {{ matrix }}), {{ raw }} * {{ size }} + {{ anon }} + 1)
