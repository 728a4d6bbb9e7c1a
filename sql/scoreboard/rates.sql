-- One row: the summed outcomes of an attacker who answers at eccentricity `phi` or more, rounding aside.
WITH answers AS (
    SELECT
        *,
        eccentricity >= {{ phi | literal }} * (1 - 1e-9) AS is_answered
    FROM {{ outcomes }}
)

SELECT
    count(*) FILTER (is_answered) AS answered,
    coalesce(sum(risk ORDER BY probe) FILTER (is_answered), 0) AS identified,
    sum(risk ORDER BY probe) AS success,
    sum(bits_left ORDER BY probe) AS bits_left
FROM answers
