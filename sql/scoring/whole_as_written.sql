-- A code as written, without the ".0" that a spreadsheet or data frame adds to a whole number.
SELECT regexp_replace({{ text }}, '^([+-]?\d+)\.0$', '\1')
