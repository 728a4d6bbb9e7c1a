-- One row: the stretch that holds all but the outer 2% at each end of a feature.
SELECT
    quantile_disc({{ feature.value }}, 0.02) AS low,
    quantile_disc({{ feature.value }}, 0.98) AS high
FROM {{ feature.table }}
