-- A number's place between its side's least and greatest, from 0 to 1.
SELECT
    ({{ number }} - min({{ number }}) OVER ())
    / greatest(max({{ number }}) OVER () - min({{ number }}) OVER (), 1e-300)
