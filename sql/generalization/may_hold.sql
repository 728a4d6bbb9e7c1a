-- One row: whether RAW has anything that an interval could hold, or ANON anything that could be a mask.
WITH signs AS (
    SELECT regexp_full_match({{ raw_text }}, {{ number_like | literal }}) AS found FROM {{ raw }}
    UNION ALL
    SELECT regexp_matches({{ anon_text }}, '[*＊]|[xX]{2}$') AS found FROM {{ anon }}
)

SELECT bool_or(found) AS may_hold
FROM signs
