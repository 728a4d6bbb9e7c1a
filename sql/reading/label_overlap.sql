-- One row: what it changes to compare two columns by number (label) and not as written (text). NULLs are left out.
WITH spellings AS (
    {% for side in sides %}
    SELECT DISTINCT
        {{ loop.index }} AS side,
        {{ side.text }} AS text,
        {{ side.label }} AS label
    FROM {{ side.table }}
    WHERE {{ side.text }} IS NOT NULL
    {% if not loop.last %}
    UNION ALL
    {% endif %}
    {% endfor %}
),

labels AS (
    SELECT
        label,
        count(*) AS n_spellings,
        count(DISTINCT text) AS n_texts,
        min(side) AS first_side,
        min(side) < max(side) AS is_shared
    FROM spellings
    GROUP BY label
),

unpadded AS (
    SELECT padded.label
    FROM labels AS padded
    INNER JOIN labels AS bare ON ltrim(padded.label, '0') = bare.label AND padded.first_side <> bare.first_side
    WHERE regexp_full_match(padded.label, '0\d+') AND NOT padded.is_shared AND NOT bare.is_shared
)

SELECT
    bool_or(n_spellings > if(is_shared, 2, 1)) AS merges_labels,
    bool_or(is_shared AND n_texts = n_spellings) AS needs_numbers,
    (SELECT count(*) > 0 FROM unpadded) AS lost_zeros
FROM labels
