-- The edit distance between two coded texts, worked out once per distinct pair.
SELECT list_extract((SELECT matrix FROM {{ matrix }}), {{ raw }} * {{ size }} + {{ anon }} + 1)
