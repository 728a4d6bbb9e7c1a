-- The rows of `near` that can be among each probe's `depth` best candidates, or tie with the last of them.
-- A group holds at least one record, so the best `depth` groups bound the best `depth` records.
WITH near AS MATERIALIZED (
    {{ near | indent(4) }}
),

bounds AS (
    SELECT
        probe,
        list_max(min(score, {{ depth }})) AS score
    FROM near
    GROUP BY probe
)

SELECT near.*
FROM near
INNER JOIN bounds ON near.probe = bounds.probe AND near.score <= bounds.score + slack(bounds.score, {{ ties }})
