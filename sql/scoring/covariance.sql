-- One row: the means of the coordinates x0, x1, ..., whether each varies at all, and their sample covariance matrix.
WITH points AS (
    {% for table in tables %}
    {{ "UNION ALL" if not loop.first }}
    SELECT * FROM {{ table }}
    {% endfor %}
)

SELECT
    [{% for i in range(width) %}avg(x{{ i }}){{ ", " if not loop.last }}{% endfor %}] AS means,
    [{% for i in range(width) %}min(x{{ i }}) < max(x{{ i }}){{ ", " if not loop.last }}{% endfor %}] AS varies,
    [
        {% for i in range(width) %}
        [{% for j in range(width) %}covar_samp(x{{ i }}, x{{ j }}){{ ", " if not loop.last }}{% endfor %}],
        {% endfor %}
    ] AS covariance
FROM points
