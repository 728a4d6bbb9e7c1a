-- A row for each row of the source: each column's value, and its text where the value does not give that back.
SELECT
{% for draft in drafts %}
    {% if draft.text %}
    {{ draft.text }} AS t{{ draft.i }},
    {% endif %}
    {{ draft.value }} AS c{{ draft.i }}{{ "," if not loop.last }}
{% endfor %}
FROM {{ table }}
