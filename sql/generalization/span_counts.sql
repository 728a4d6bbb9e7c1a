-- As counts.sql, from the rows of spans.sql.
SELECT
    record,
    {{ n_raw }}::BIGINT AS n_candidates,
    n_contained
FROM {{ anon }}
