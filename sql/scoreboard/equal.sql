-- 1 when two values are equal; 0 when they differ or either is missing.
SELECT coalesce({{ raw }} = {{ anon }}, FALSE)::DOUBLE
