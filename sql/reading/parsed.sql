-- A row for each row of the source: each column's value, and its text where the value does not give that back.
SELECT
    {% for draft in drafts %}
    {{ draft.value }} AS c{{ draft.i }},
    {% if draft.text %}
    {{ draft.text }} AS t{{ draft.i }},
    {% endif %}
    {% endfor %}
FROM {{ table }}
