-- One row: whether a column writes some whole numbers with ".0", and whether it writes some without.
SELECT
    bool_or(suffix({{ text }}, '.0')) AS with_point,
    bool_or(NOT contains({{ text }}, '.')) AS bare
FROM {{ table }}
