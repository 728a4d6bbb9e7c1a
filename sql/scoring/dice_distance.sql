-- 1 minus the shared items' share of the two sets' mean size.
SELECT 1 - 2 * {{ shared }} / ({{ raw }} + {{ anon }})
