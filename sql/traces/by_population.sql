-- A row is a k and a size of population: the rates on average over every subsample of that many people that holds the
-- person attacked. How many of the others in an anonymity set come along is hypergeometric, so nothing is drawn.
WITH cases AS (
    SELECT
        k,
        set_size,
        people,
        {{ n_individuals }}::BIGINT AS everyone,
        everyone - set_size AS outsiders,
        unnest({{ populations | literal }})::BIGINT AS population
    FROM {{ set_sizes }}
    WHERE NOT is_short
),

chances AS (
    SELECT
        *,
        CASE
            WHEN set_size = 1 OR population = 1 THEN 1
            WHEN outsiders < population - 1 THEN 0
            ELSE
                exp(
                    lgamma(outsiders + 1) - lgamma(outsiders - population + 2)
                    - lgamma(everyone) + lgamma(everyone - population + 1)
                )
        END AS alone,
        -- The mean of 1 / (1 + those who come along), in closed form.
        (everyone - alone * (outsiders - population + 1)) / (population * set_size) AS guessed
    FROM cases
)

SELECT
    k,
    population,
    sum(people * alone) / sum(people) AS unicity,
    sum(people * least(greatest(guessed, alone), 1)) / sum(people) AS expected_id_rate,
    1 + sum(people * (set_size - 1) * (population - 1) / greatest(everyone - 1, 1)) / sum(people) AS mean_anonymity_set
FROM chances
GROUP BY k, population
ORDER BY k, population
