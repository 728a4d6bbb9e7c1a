-- 1 minus the share of the smaller set that the other also holds.
SELECT 1 - {{ shared }} / least({{ raw }}, {{ anon }})
