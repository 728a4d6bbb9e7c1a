-- A row is a class, with the earth mover's distance between its values and the whole table's.
-- That is the mean gap between the two cumulative shares over the steps. The class's share is level from one of its
-- values to the next, so each such stretch is summed at once from `area`, split where the table's share overtakes it.
-- The sums are of whole numbers, so their order cannot change the result.
WITH steps AS (
    SELECT
        held.class_row,
        held.n_known,
        held.n,
        vals.step,
        vals.area,
        vals.n_up_to,
        vals.n_up_to - vals.n_value AS n_below
    FROM {{ held }} AS held
    INNER JOIN {{ values }} AS vals ON held.secret = vals.secret
),

stretches AS (
    SELECT
        class_row,
        n_known,
        step,
        area,
        n_up_to,
        (sum(n) OVER upwards)::BIGINT AS n_reached,
        if(n_reached = n, area, 0) AS area_before,
        (n_reached * {{ n_known }} + n_known - 1) // n_known AS n_level,
        lead(step, 1, {{ n_values - 1 }}) OVER upwards AS end_step,
        lead(area, 1, (SELECT max(area) FROM {{ values }})) OVER upwards AS end_area,
        lead(n_below, 1, 0) OVER upwards AS n_below_end
    FROM steps
    WINDOW upwards AS (PARTITION BY class_row ORDER BY step ROWS UNBOUNDED PRECEDING)
),

crossed AS (
    SELECT * FROM stretches
    WHERE n_up_to < n_level AND n_level <= n_below_end
),

splits AS (
    SELECT
        *,
        if(n_level <= n_up_to, step, end_step) AS split_step,
        if(n_level <= n_up_to, area, end_area) AS split_area
    FROM stretches
    WHERE NOT (n_up_to < n_level AND n_level <= n_below_end)
    UNION ALL
    SELECT
        crossed.*,
        vals.step AS split_step,
        vals.area AS split_area
    FROM crossed
    ASOF JOIN {{ values }} AS vals ON crossed.n_level <= vals.n_up_to
)

SELECT
    class_row,
    (
        sum(n_reached * (2 * split_step - step - end_step)) * {{ n_known }}
        + sum(area_before + area + end_area - 2 * split_area) * n_known
    ) / (n_known::HUGEINT * {{ n_known }} * {{ n_values - 1 }}) AS t
FROM splits
GROUP BY class_row, n_known
