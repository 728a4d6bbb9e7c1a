-- One row per distinct confidence, descending: the outcome of attacking only the records at or above it.
-- Confidences that differ by rounding alone are one threshold.
WITH ordered AS (
    SELECT
        {{ confidence }} AS threshold,
        risk
    FROM {{ summary }}
    ORDER BY threshold DESC, risk DESC
),

running AS (
    SELECT
        threshold,
        row_number() OVER () AS n_attacked,
        sum(risk) OVER (ROWS UNBOUNDED PRECEDING) AS n_found, -- noqa: PRS, CP02
        lead(threshold, 1, -1) OVER () AS next_threshold
    FROM ordered
)

SELECT
    threshold,
    n_attacked,
    n_attacked / {{ n }} AS coverage,
    n_found / n_attacked AS "precision",
    n_found / {{ n }} AS recall
FROM running
WHERE next_threshold < threshold * (1 - 1e-9)
