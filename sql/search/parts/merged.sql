-- As pairs.sql, from the parts' summaries. Every candidate is accounted for up to the shortest of the parts' reaches.
WITH listed AS (
    SELECT
        probe,
        true_score,
        if({{ complete | literal }}, 'Infinity'::DOUBLE, min(reach) OVER (PARTITION BY probe)) AS reach,
        candidate,
        n,
        score
    FROM {{ found }}
    WHERE probe >= {{ start }} AND probe < {{ stop }}
)

SELECT * FROM listed
WHERE score <= reach OR {{ complete | literal }}
