-- A row for each column: whether one of its first rows is plainly a word, and whether they all need no cleaning.
WITH sample AS (
    SELECT
    {% for i in positions %}
        x{{ i }}::VARCHAR AS x{{ i }}{{ "," if not loop.last }}
    {% endfor %}
    FROM {{ table }}
    LIMIT {{ limit }}
)

SELECT
    name,
    count(DISTINCT cell) AS n_labels,
    count(*) AS n_cells,
    bool_or(lower(cell) BETWEEN 'a' AND '{' AND NOT regexp_matches(lower(cell), {{ not_word | literal }})) AS is_words,
    bool_and({{ cleaned }} IS NOT DISTINCT FROM cell) AS is_clean
FROM sample
UNPIVOT (cell FOR name IN (COLUMNS(*)))
GROUP BY name
