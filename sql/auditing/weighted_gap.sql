-- The weighted square of the gap between two numbers; NULL if either is missing.
SELECT {{ weight }} * ({{ raw }} - {{ anon }}) * ({{ raw }} - {{ anon }})
