-- One row: for each axis, the stretch in which nearly all of a sample lies. Outliers would waste the curve's bits.
SELECT
    {% for feature in features %}
    quantile_disc({{ feature }}::DOUBLE, [0.001, 0.999]) AS stretch_{{ loop.index0 }},
    {% endfor %}
    count(*) AS n
FROM {{ pool }}
