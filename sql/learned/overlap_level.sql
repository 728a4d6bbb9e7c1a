-- The Jaccard similarity of two sketches, as a whole number from 0 to `top`. Two empty sets are at 0.
SELECT (
    {{ top }} * (0{% for raw, anon in words %} + bit_count({{ raw }} & {{ anon }})::INTEGER{% endfor %})
    // greatest(0{% for raw, anon in words %} + bit_count({{ raw }} | {{ anon }})::INTEGER{% endfor %}, 1)
)
