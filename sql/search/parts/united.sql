-- The rows of summary.sql for all the parts, in a fixed order.
{% for summary in summaries %}
{{ "UNION ALL" if not loop.first }}
SELECT * FROM {{ summary }}
{% endfor %}
ORDER BY probe, part, score, candidate
