-- One row per attacked record in the slice. Its two lists hold, for each column, the chance that one guess finds it by
-- that column's likelihood ratio alone, and by the product of the ratios up to that column's.
WITH attacked AS MATERIALIZED (
    SELECT * FROM {{ problem.probes.rows }}
    WHERE place >= {{ start }} AND place < {{ stop }}
),

answered AS MATERIALIZED (
    SELECT
        {% for ratio in ratios %}
        {{ ratio.expression }} AS true_{{ loop.index }},
        {% endfor %}
        members.record,
        attacked.*
    FROM attacked
    INNER JOIN {{ problem.probes.members }} AS members ON attacked.leader = members.leader
    INNER JOIN {{ truth }} AS truth ON members.record = truth.anon_record
    INNER JOIN {{ problem.pool.members }} AS partners ON truth.raw_record = partners.record
    INNER JOIN {{ problem.pool.rows }} AS pool ON partners.leader = pool.leader
    {{ joins }}
),

relative AS (
    SELECT
        {% for ratio in ratios %}
        {{ ratio.expression }} / true_{{ loop.index }} AS alone_{{ loop.index }},
        {% endfor %}
        answered.record,
        pool.n
    FROM {{ problem.pool.rows }} AS pool
    CROSS JOIN answered
    {{ joins }}
),

{% for ratio in ratios %}
step_{{ loop.index }} AS (
    SELECT
        *,
        alone_{{ loop.index }} * {{ 1 if loop.first else "together_" ~ loop.index0 }} AS together_{{ loop.index }}
    FROM {{ "relative" if loop.first else "step_" ~ loop.index0 }}
),
{% endfor %}

risks AS (
    SELECT
        {% for way in ["alone", "together"] %}
        [
            {% for ratio in ratios %}
            (max({{ way }}_{{ loop.index }}) < 1.00000001::DOUBLE)::INTEGER
            / sum(({{ way }}_{{ loop.index }} > 0.99999999::DOUBLE)::INTEGER * n),
            {% endfor %}
        ] AS {{ way }},
        {% endfor %}
        record
    FROM step_{{ ratios | length }}
    GROUP BY record
)

SELECT * FROM risks
