-- The summed costs of the columns on which two records' codes differ.
SELECT (
    {% for raw, anon, cost in columns %}
    {{ "+ " if not loop.first }}({{ raw }} <> {{ anon }})::DOUBLE * {{ cost }}
    {% endfor %}
)
