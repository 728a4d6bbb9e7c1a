-- A row is a value of a sensitive column of numbers or dates, with its `step` from 0 upwards. NULL has no row.
-- n_up_to counts the records at or below it, and `area` sums n_up_to over the steps below it.
-- `lean` is how far it lies from the mean step, and lone_distance the t of a class that holds it alone.
WITH totals AS (
    {% include "classes/value_totals.sql" +%}
),

steps AS (
    SELECT
        secret,
        n_value,
        row_number() OVER upwards - 1 AS step,
        (sum(n_value) OVER upwards)::BIGINT AS n_up_to
    FROM totals
    WINDOW upwards AS (ORDER BY secret ROWS UNBOUNDED PRECEDING)
),

areas AS (
    SELECT
        *,
        (sum(n_up_to) OVER (ORDER BY step ROWS UNBOUNDED PRECEDING))::BIGINT - n_up_to AS area
    FROM steps
),

last_step AS (
    SELECT
        max(step) AS step,
        max(area) AS area,
        max(n_up_to) AS n_known
    FROM areas
)

SELECT
    areas.*,
    (areas.step - last_step.step + last_step.area / last_step.n_known) / greatest(last_step.step, 1) AS lean,
    ((2 * areas.area - last_step.area) / last_step.n_known + last_step.step - areas.step)
    / greatest(last_step.step, 1) AS lone_distance
FROM areas
CROSS JOIN last_step
