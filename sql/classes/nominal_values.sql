-- A row is a value of a sensitive column of labels. NULL has no row.
-- lone_distance is the t of a class that holds this value alone.
WITH totals AS (
    {% include "classes/value_totals.sql" +%}
)

SELECT
    secret,
    n_value,
    1 - n_value / sum(n_value) OVER () AS lone_distance
FROM totals
