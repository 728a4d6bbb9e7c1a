-- 1 when the gap is within the tolerance, or tied with it, or above it by the values' own rounding alone.
SELECT
    coalesce(
        abs({{ raw }} - {{ anon }}) <= {{ tolerance }} * (1 + 2 ** -26) + abs({{ raw }}) * 5e-16, FALSE
    )::DOUBLE
