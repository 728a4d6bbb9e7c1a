-- One row per label and unbroken run of the RAW codes that it holds. Only a wildcard holds the missing value.
-- A row of `regions` is a wildcard; an interval from `low` to `high`, both inside; a text `head` that is equal; or a
-- mask, whose LIKE `pattern` begins with `head` and ends with `tail`.
WITH numbers AS (
    SELECT
        number,
        min(code) AS first_code,
        max(code) AS last_code
    FROM {{ raw_values }}
    WHERE number IS NOT NULL
    GROUP BY number
),

intervals AS (
    SELECT * FROM {{ regions }}
    WHERE kind = 'interval'
),

masks AS (
    SELECT * FROM {{ regions }}
    WHERE kind = 'mask'
),

shapes AS (
    SELECT DISTINCT
        length(head) AS n_head,
        length(tail) AS n_tail
    FROM masks
),

-- Each value's two ends, cut as each shape of mask cuts them, so that masks are found by equality.
ends AS (
    SELECT
        raw.code,
        raw.text,
        shapes.n_head,
        shapes.n_tail,
        left(raw.text, shapes.n_head) AS head,
        right(raw.text, shapes.n_tail) AS tail
    FROM {{ raw_values }} AS raw
    INNER JOIN shapes ON length(raw.text) >= shapes.n_head + shapes.n_tail
),

singles AS (
    SELECT
        labels.label,
        raw.code
    FROM {{ labels }} AS labels
    INNER JOIN {{ raw_values }} AS raw ON labels.comparable = raw.comparable
    UNION ALL
    SELECT
        regions.label,
        raw.code
    FROM {{ regions }} AS regions
    INNER JOIN {{ raw_values }} AS raw ON regions.kind = 'equal' AND regions.head = raw.text
    UNION ALL
    SELECT
        masks.label,
        ends.code
    FROM ends
    INNER JOIN masks ON ends.head = masks.head AND ends.tail = masks.tail
    WHERE ends.text LIKE masks.pattern ESCAPE '!'
),

spans AS (
    SELECT
        label,
        code AS first_code,
        code AS last_code
    FROM singles
    UNION
    SELECT
        intervals.label,
        lowest.first_code,
        highest.last_code
    FROM intervals
    ASOF INNER JOIN numbers AS lowest ON intervals.low <= lowest.number
    ASOF INNER JOIN numbers AS highest ON intervals.high >= highest.number
    WHERE lowest.first_code <= highest.last_code
    UNION
    SELECT
        label,
        0 AS first_code,
        {{ n_values - 1 }} AS last_code
    FROM {{ regions }}
    WHERE kind = 'wildcard'
),

marked AS (
    SELECT
        *,
        coalesce(first_code > 1 + max(last_code) OVER earlier, TRUE) AS starts_run
    FROM spans
    WINDOW earlier AS (
        PARTITION BY label ORDER BY first_code, last_code ROWS BETWEEN UNBOUNDED PRECEDING AND 1 PRECEDING
    )
),

numbered AS (
    SELECT
        *,
        sum(starts_run::INTEGER) OVER (PARTITION BY label ORDER BY first_code, last_code) AS run
    FROM marked
)

SELECT
    label,
    min(first_code)::INTEGER AS first_code,
    max(last_code)::INTEGER AS last_code
FROM numbered
GROUP BY label, run
