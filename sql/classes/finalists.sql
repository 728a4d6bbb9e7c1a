-- A row is a class that may still have the highest t. Binning moves each distance by less than one bin, so a class
-- that trails the furthest by two bins cannot catch up.
WITH leaders AS (
    SELECT class_row
    FROM {{ distances }}
    QUALIFY t >= max(t) OVER () - 2 / {{ n_bins - 1 }}
)

SELECT
    classes.{{ keys | join(", classes.") }},
    classes.n_known,
    classes.class_row
FROM {{ classes }} AS classes
SEMI JOIN leaders ON classes.class_row = leaders.class_row
