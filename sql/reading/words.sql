-- One row: for each column, whether one of its first rows is plainly a word, and whether they all need no cleaning.
WITH sample AS (
    SELECT
    {% for i in texts %}
        x{{ i }}::VARCHAR AS x{{ i }}{{ "," if not loop.last }}
    {% endfor %}
    FROM {{ table }}
    LIMIT {{ limit }}
)

SELECT
    {% for i, text in texts.items() %}
    bool_or(lower(x{{ i }}) BETWEEN 'a' AND '{' AND NOT regexp_matches(lower(x{{ i }}), {{ not_word | literal }}))
        AS is_words_{{ i }},
    bool_and({{ text }} IS NOT DISTINCT FROM x{{ i }}) AS is_clean_{{ i }},
    {% endfor %}
    count(*) AS n_rows
FROM sample
