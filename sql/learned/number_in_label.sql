-- The number that a label spells, or the mean of a list of them. In a release, else its first number: 30 for "30-39".
SELECT coalesce(
    try_cast(label AS DOUBLE),
    list_avg(try_cast(string_split(label, ':') AS DOUBLE[])),
    if(is_raw, NULL, try_cast(regexp_extract(label, '-?\d+(\.\d+)?') AS DOUBLE))
)
