-- Falls from 1 by a factor of e for each tolerance in the gap. 0 when either value is missing.
SELECT coalesce(exp(-abs({{ raw }} - {{ anon }}) / {{ tolerance }}), 0)
