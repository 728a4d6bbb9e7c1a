-- One row per subgroup of the attacked records: its size and expected hits. Missing values are a group.
-- With over `most` values, ordered ones go into bands of about equal size, and of others the rarest are pooled.
WITH valued AS (
    SELECT
        {{ value }} AS group_value,
        standings.risk
    FROM {{ standings }} AS standings
    INNER JOIN {{ truth }} AS truth ON standings.record = truth.anon_record
    INNER JOIN {{ side.records }} AS records ON truth.{{ side.name }}_record = records.record
),

counted AS (
    SELECT
        group_value,
        count(*) AS n,
        sum(risk ORDER BY risk) AS hits
    FROM valued
    GROUP BY group_value
),

keyed AS (
    SELECT
        *,
        row_number() OVER (ORDER BY group_value) AS place,
        CASE
            WHEN group_value IS NULL OR count(*) OVER () <= {{ most }} THEN place
            WHEN {{ is_ordered | literal }}
                THEN -1 - (sum(n) OVER (ORDER BY group_value) - n) * {{ n_bands }} // sum(n) OVER ()
            WHEN n > 1 AND row_number() OVER (ORDER BY n DESC, group_value ASC) < {{ most }} THEN place
            ELSE 0
        END AS group_key
    FROM counted
)

SELECT
    CASE
        WHEN group_key = 0 THEN '(others)'
        WHEN group_key > 0 THEN coalesce(min(group_value)::VARCHAR, '(missing)')
        -- The ends of a band would be two people's exact values.
        ELSE 'band ' || -group_key || ' of {{ n_bands }}, from the lowest'
    END AS label,
    sum(n)::BIGINT AS n,
    sum(hits ORDER BY place) AS hits
FROM keyed
GROUP BY group_key
ORDER BY group_key = 0, min(place)
