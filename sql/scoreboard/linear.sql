-- Falls from 1 to 0 as the gap grows to the tolerance. 0 when either value is missing.
SELECT greatest(1 - abs({{ raw }} - {{ anon }}) / {{ tolerance }}, 0)
