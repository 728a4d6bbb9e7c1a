-- One row per record and shortlisted candidate, in order. Groups are opened until about `length` candidates are listed.
WITH opened AS (
    SELECT *
    FROM {{ shortlists }}
    QUALIFY sum(n) OVER (PARTITION BY record ORDER BY score, members[1]) - n < {{ length }}
)

SELECT
    record,
    unnest(members) AS candidate,
    score
FROM opened
ORDER BY record, score, candidate
