-- One row per value of ANON: its weight, given that c of the n counted records have it. An unseen value counts once.
WITH counted AS (
    SELECT
        code,
        n_anon,
        greatest({{ count }}, 1) AS c,
        sum({{ count }}) OVER () AS n
    FROM {{ dictionary }}
)

SELECT
    code,
    ({{ formula }})::DOUBLE AS weight
FROM counted
WHERE n_anon > 0
