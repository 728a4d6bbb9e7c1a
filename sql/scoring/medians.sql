-- One row: the median of each of several features of one table.
SELECT [
    {% for feature in features %}
    quantile_disc({{ feature.value }}, 0.5){{ "," if not loop.last }}
    {% endfor %}
] AS medians
FROM {{ features[0].table }}
