-- One row per group in `bitmaps` and pattern of slots that n candidates have; `names` lists some of them.
-- Only the members of the smaller slots are met one by one. The three largest are counted in their bitmaps.
WITH wanted AS ( -- noqa: ST03
    SELECT
        probe,
        postings,
        slot AS tag
    FROM {{ slots }}
    WHERE slot >= 3 AND probe BETWEEN {{ first }} AND {{ last }}
),

-- A candidate counts in the smallest of its slots. Names are kept where they are few, and likely to be the best.
listed AS MATERIALIZED (
    SELECT
        probe,
        pattern,
        count(*) AS n,
        coalesce(min(candidate, 200) FILTER (bit_count(pattern) >= 3), [min(candidate)]) AS names -- noqa: RF04
    FROM (
        {{ patterns | indent(8) }}
    )
    GROUP BY probe, tag, pattern
    HAVING pattern >> tag = 1
),

intersections AS (
    SELECT
        probe,
        n_0,
        n_1,
        n_2,
        bit_count(bits_0 & bits_1) AS n_01,
        bit_count(bits_0 & bits_2) AS n_02,
        bit_count(bits_1 & bits_2) AS n_12,
        bit_count(bits_0 & bits_1 & bits_2) AS n_012
    FROM bitmaps
),

-- By inclusion and exclusion, less those who are in a smaller slot too.
tallies AS (
    SELECT
        probe,
        unnest(range(8))::INTEGER AS pattern,
        unnest([
            {{ n_pool }} - n_0 - n_1 - n_2 + n_01 + n_02 + n_12 - n_012,
            n_0 - n_01 - n_02 + n_012,
            n_1 - n_01 - n_12 + n_012,
            n_01 - n_012,
            n_2 - n_02 - n_12 + n_012,
            n_02 - n_012,
            n_12 - n_012,
            n_012
        ]) AS n
    FROM intersections
    UNION ALL
    SELECT
        probe,
        pattern & 7 AS pattern,
        -n AS n
    FROM listed
),

counts AS (
    SELECT
        probe,
        pattern,
        sum(n)::BIGINT AS n,
        NULL AS names -- noqa: RF04
    FROM tallies
    GROUP BY probe, pattern
    UNION ALL
    SELECT * FROM listed
),

totals AS (
    SELECT
        counts.*,
        0
        {% for i in range(width) %}
        + ((counts.pattern >> {{ i }}) & 1) * bitmaps.gain_{{ i }}
        {% endfor %} AS total
    FROM counts
    INNER JOIN bitmaps ON counts.probe = bitmaps.probe
)

SELECT
    {{ overlap }}.* EXCLUDE (total),
    attacked.true_score,
    {{ distance }}::DOUBLE AS score
FROM totals AS {{ overlap }}
INNER JOIN {{ probes }} AS attacked ON {{ overlap }}.probe = attacked.leader
WHERE {{ overlap }}.n > 0
