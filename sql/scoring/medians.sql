-- One row: the median of each of several features of one table.
SELECT
    {% for feature in features %}
    quantile_disc({{ feature.value }}, 0.5) AS x{{ loop.index0 }},
    {% endfor %}
    count(*) AS n_records
FROM {{ features[0].table }}
