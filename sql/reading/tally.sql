-- One row: what only a whole column can show. NULLs count for nothing.
-- Two spellings of one number, such as 250.10 and 250.1, need a final zero on more decimals than the fewest.
SELECT
    {% for draft in drafts %}
    count(c{{ draft.i }}) AS n_values_{{ draft.i }},
    {% if draft.type == 'DOUBLE' %}
    max(abs(c{{ draft.i }})) AS largest_{{ draft.i }},
    bool_and(c{{ draft.i }} = trunc(c{{ draft.i }})) AS is_whole_{{ draft.i }},
    {% endif %}
    {% if draft.keeps_zeros %}
    max(CASE WHEN suffix({{ draft.digits }}, '0') THEN {{ draft.decimals }} END)
    > min(CASE WHEN c{{ draft.i }} IS NOT NULL THEN {{ draft.decimals }} END) AS may_merge_{{ draft.i }},
    {% endif %}
    {% if draft.type == 'TIMESTAMP' %}
    bool_and(epoch_us(c{{ draft.i }}) % 86400000000 = 0) AS is_midnight_{{ draft.i }},
    {% endif %}
    {% endfor %}
    count(*) AS n_rows
FROM {{ table }}
