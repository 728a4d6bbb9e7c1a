-- One row per slice: a run of attacked groups that between them meet about `size` rows of the other side.
WITH popularity AS (
    SELECT
        item,
        {{ "sum(len(keys))" if packed else "count(*)" }} AS n
    FROM {{ their_items }}
    GROUP BY item
),

meetings AS (
    SELECT
        asked.key,
        sum(popularity.n)::BIGINT AS n
    FROM {{ asked }} AS asked
    INNER JOIN popularity ON asked.item = popularity.item
    GROUP BY asked.key
),

work AS (
    SELECT
        probes.leader,
        coalesce(meetings.n, 0) AS n_met,
        sum(1 + if(n_met < {{ least_rows }}, {{ n_pool }}, n_met)) OVER (ORDER BY probes.leader) AS so_far
    FROM {{ probes }} AS probes
    LEFT JOIN meetings ON probes.leader = meetings.key
)

SELECT
    min(leader) AS "first",
    max(leader) AS "last"
FROM work
GROUP BY so_far // {{ size }}
ORDER BY "first"
