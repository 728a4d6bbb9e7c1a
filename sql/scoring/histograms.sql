-- One row per record: the heights of its bars as x0, x1, ...
SELECT
    {% for i in range(n_bins) %}
    max(if(item = {{ i }}, height, 0)) AS x{{ i }},
    {% endfor %}
    key AS record
FROM {{ bars }}
GROUP BY key
