-- One row: how often a record holds the commonest value among all the records that its class matches.
-- Among tied values the guess is even. Shares are summed as decimals, whose order cannot change the sum.
WITH guesses AS (
    SELECT
        {{ keys | join(", ") }},
        secret
    FROM {{ pooled }}
    WHERE secret IS NOT NULL
    QUALIFY n = max(n) OVER (PARTITION BY {{ keys | join(", ") }})
),

hits AS (
    SELECT sum(coalesce(cells.n, 0)) / count(*) AS n_right
    FROM guesses
    LEFT JOIN {{ cells }} AS cells
        ON
            guesses.secret = cells.secret
            {% for key in keys %}
            AND guesses.{{ key }} IS NOT DISTINCT FROM cells.{{ key }}
            {% endfor %}
    GROUP BY guesses.{{ keys | join(", guesses.") }}
)

SELECT sum(n_right::DECIMAL(38, 12))::DOUBLE / {{ n_known }} AS guess_rate
FROM hits
