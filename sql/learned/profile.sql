-- One row per RAW record and then per ANON record, in order: one column's value, in every way that a model may use.
--   code     equal for equal values; NULL when missing
--   cell     0 when missing; else shared by equal common values, by near numbers, and by all rare labels
--   rarity   one over the value's share of its side
--   plain, log, rank   the value's number on three axes, NULL if it has none. plain is in units of RAW's range
--   plain_step, log_step   the usual gap between neighbouring values there
WITH cells AS MATERIALIZED (
    {% for side in sides %}
    SELECT
        {{ loop.first | literal }} AS is_raw,
        record,
        {{ side.label }} AS label,
        {{ side.number }} AS typed
    FROM {{ side.records }}
    {{ "UNION ALL" if loop.first }}
    {% endfor %}
),

labels AS MATERIALIZED (
    SELECT
        is_raw,
        label,
        coalesce(min(typed), {{ in_label }}) AS any_number,
        if(abs(any_number) < 1e300, any_number, NULL) AS number,
        count(*) AS n
    FROM cells
    WHERE label IS NOT NULL
    GROUP BY is_raw, label
),

units AS (
    SELECT
        quantile_disc(number, 0.5) FILTER (is_raw) AS centre,
        coalesce(nullif(max(number) FILTER (is_raw) - min(number) FILTER (is_raw), 0), 1) AS span,
        -- Below about this size the log axis turns into a straight line, so that it can cross zero.
        coalesce(least(
            quantile_disc(abs(number), 0.01) FILTER (is_raw AND number != 0),
            quantile_disc(abs(number), 0.01) FILTER (NOT is_raw AND number != 0)
        ) / 4, 1) AS knee
    FROM labels
),

placed AS (
    SELECT
        *,
        row_number() OVER ascending AS place,
        count(*) OVER kind AS n_distinct,
        sum(n) OVER (PARTITION BY is_raw) / n AS rarity,
        (sum(n) OVER ascending - n / 2) / sum(n) OVER kind AS share_below,
        least(greatest(least(place - 1, n_distinct - place) // 2, 1), 8) AS reach,
        greatest(least(place - 1, reach) + least(n_distinct - place, reach), 1) AS n_gaps
    FROM labels
    WINDOW
        kind AS (PARTITION BY is_raw, number IS NULL),
        ascending AS (PARTITION BY is_raw, number IS NULL ORDER BY number, label)
),

flanked AS (
    SELECT
        *,
        lag(number, reach, number) OVER ascending AS below,
        lead(number, reach, number) OVER ascending AS above,
        -- A cell of one or two RAW records would tell a model which records it was fitted to.
        n >= if(is_raw, 3, 2) AND (
            n_distinct <= 128 OR rarity <= 2 * {{ bins }}
            OR ({{ has_labels | literal }} AND (n_distinct <= 2000 OR rarity <= 2000))
        ) AS is_common,
        CASE
            WHEN number IS NULL THEN if(is_common, 1 + share_below, 2)
            WHEN is_common THEN share_below
            ELSE (floor(share_below * {{ bins }}) + 0.4999) / {{ bins }}
        END AS cell_key,
        -- The logarithm of a few gaps' mean reads low, which would favour the rank axis, where steps are exact.
        exp(0.5 / n_gaps / n) / n_gaps AS per_gap
    FROM placed
    WINDOW ascending AS (PARTITION BY is_raw, number IS NULL ORDER BY place)
),

described AS (
    SELECT
        is_raw,
        label,
        {{ items }} AS items,
        hash(label) AS code,
        dense_rank() OVER (PARTITION BY is_raw ORDER BY cell_key) AS cell,
        rarity,
        n > 1 AS is_tied,
        (number - centre) / span AS plain,
        asinh(number / knee) AS log,
        if(number IS NULL, NULL, share_below) AS rank,
        (above - below) / span * per_gap AS plain_step,
        (asinh(above / knee) - asinh(below / knee)) * per_gap AS log_step
    FROM flanked
    CROSS JOIN units
)

SELECT
    cells.is_raw AS is_raw_{{ number }},
    cells.record AS record_{{ number }},
    {% for name in ["label", "items", "code", "rarity", "plain", "log", "rank", "plain_step", "log_step"] %}
    described.{{ name }} AS {{ name }}_{{ number }},
    {% endfor %}
    coalesce(described.cell, 0) AS cell_{{ number }},
    coalesce(described.is_tied, FALSE) AS is_tied_{{ number }}
FROM cells
LEFT JOIN described ON cells.is_raw = described.is_raw AND cells.label = described.label
ORDER BY cells.is_raw DESC, cells.record ASC
