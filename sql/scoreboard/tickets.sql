-- One row per distinct value of a column, NULL aside. Its rows hold consecutive tickets from `first_ticket` on.
SELECT
    {{ value }} AS value, -- noqa: RF04
    (sum(count(*)) OVER (ORDER BY {{ value }}) - count(*))::BIGINT AS first_ticket
FROM {{ rows }}
WHERE {{ value }} IS NOT NULL
GROUP BY {{ value }}
