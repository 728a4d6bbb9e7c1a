-- One row per record of either side. `twin` is shared by the records that are equal on the columns (missing equals
-- missing), and is NULL unless both sides have one. `n_raw` and `n_anon` count the records that equal this one.
WITH keyed AS (
    {% for records in [raw, anon] %}
    SELECT
        {{ loop.first | literal }} AS is_raw,
        record,
        hash([{{ codes | join(", ") }}]::VARCHAR) AS row_key
    FROM {{ records }}
    {{ "UNION ALL" if loop.first }}
    {% endfor %}
)

SELECT
    is_raw,
    record,
    row_key,
    sum(is_raw::INTEGER) OVER equals::BIGINT AS n_raw,
    count(*) OVER equals - n_raw AS n_anon,
    if(n_raw > 0 AND n_anon > 0, row_key, NULL) AS twin
FROM keyed
WINDOW equals AS (PARTITION BY row_key)
