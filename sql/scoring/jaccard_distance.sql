-- 1 - i / (r + a - i) for two sets of known sizes that share i items, written so that i is worked out once.
-- With nothing shared the inner quotient is infinite, and the distance 1.
SELECT 1 - 1 / (({{ raw }} + {{ anon }}) / {{ shared }} - 1)
