-- The gap between two numbers.
SELECT abs({{ raw }} - {{ anon }})
