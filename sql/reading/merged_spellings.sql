-- One row: for each column, whether two spellings give the same DOUBLE.
SELECT
    {% for draft in drafts %}
    count(DISTINCT CASE WHEN c{{ draft.i }} IS NOT NULL THEN {{ draft.digits }} END)
    > count(DISTINCT c{{ draft.i }}) AS c{{ draft.i }},
    {% endfor %}
FROM {{ table }}
