-- A row is a class whose missing values are this slice's `gaps` (and, where asked, a sensitive value), with the
-- `sums` over every class that it matches. NULL matches anything. n_own counts the class's own records.
-- Two classes match when they are equal once each has the other's gaps blanked too, which makes an equality join.
WITH patterns AS (
    SELECT unnest({{ patterns | literal }}) AS gaps
),

own AS (
    SELECT
        {{ keys | join(", ") }},
        sum(n)::BIGINT AS n_own
    FROM {{ counts }}
    WHERE [{{ keys | join(" IS NULL, ") }} IS NULL] = {{ gaps | literal }}
    GROUP BY ALL
),

blanked AS (
    SELECT
        own.*,
        {% for key in keys %}
        CASE WHEN NOT patterns.gaps[{{ loop.index }}] THEN own.{{ key }} END AS shared_{{ key }},
        {% endfor %}
        patterns.gaps
    FROM own
    CROSS JOIN patterns
),

partners AS (
    SELECT
        {% for key in keys %}
        CASE WHEN NOT {{ gaps[loop.index0] | literal }} THEN {{ key }} END AS shared_{{ key }},
        {% endfor %}
        {% for name in groups %}
        {{ name }},
        {% endfor %}
        {% for name in sums %}
        sum({{ name }}) AS {{ name }},
        {% endfor %}
        [{{ keys | join(" IS NULL, ") }} IS NULL] AS gaps
    FROM {{ counts }}
    GROUP BY ALL
)

SELECT
    blanked.{{ keys | join(", blanked.") }},
    {% for name in groups %}
    partners.{{ name }},
    {% endfor %}
    {% for name in sums %}
    sum(partners.{{ name }}) AS {{ name }},
    {% endfor %}
    blanked.n_own
FROM blanked
INNER JOIN partners
    ON
        blanked.gaps = partners.gaps
        {% for key in keys %}
        AND blanked.shared_{{ key }} IS NOT DISTINCT FROM partners.shared_{{ key }}
        {% endfor %}
GROUP BY ALL
