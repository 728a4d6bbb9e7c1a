-- One row: for each coordinate x0, x1, ... its mean, whether it varies at all, and its sample covariance with each.
WITH points AS (
    {% for table in tables %}
    {{ "UNION ALL" if not loop.first }}
    SELECT * FROM {{ table }}
    {% endfor %}
)

SELECT
    {% for i in range(width) %}
    {% for j in range(width) %}
    covar_samp(x{{ i }}, x{{ j }}) AS covariance_{{ i }}_{{ j }},
    {% endfor %}
    avg(x{{ i }}) AS mean_{{ i }},
    min(x{{ i }}) < max(x{{ i }}) AS varies_{{ i }},
    {% endfor %}
    count(*) AS n_records
FROM points
