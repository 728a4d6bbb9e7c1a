-- The gap between two amounts as a share of the larger, or of 1 if both are smaller.
SELECT abs({{ raw }} - {{ anon }}) / greatest({{ raw }}, {{ anon }}, 1)
