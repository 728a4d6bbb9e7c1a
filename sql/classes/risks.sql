-- A row is a class, with the risk of each of its n_own records: the individual risk of Benedetti and Franconi.
-- p is the sampling fraction. Without weights it is 1, and the risk is 1 / class size.
WITH fractions AS (
    SELECT
        {{ keys | join(", ") }},
        {{ n_own }} AS n_own,
        n::BIGINT AS class_size,
        {{ n_population }}::BIGINT AS n_population,
        {{ weight }}::DOUBLE / n::DOUBLE AS mean_weight,
        mean_weight - 1 AS odds  -- (1 - p) / p
    FROM {{ classes }}
)

SELECT
    * EXCLUDE (mean_weight, odds),
    odds < 0 AS underweight,
    CASE
        WHEN odds <= 0 THEN 1 / class_size
        WHEN class_size > 2 THEN 1 / ((class_size - 1) * mean_weight + 1)
        -- Near p = 1 the closed forms lose their digits, so their series stands in.
        WHEN odds < 1e-5 THEN 1 / class_size - odds / (class_size + 1) + odds * odds / (class_size + 2)
        WHEN class_size = 1 THEN ln(mean_weight) / odds
        ELSE (odds - ln(mean_weight)) / (odds * odds)
    END AS risk
FROM fractions
