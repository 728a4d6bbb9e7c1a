-- One row: whether RAW has anything that an interval could hold, or ANON anything that could be a mask.
SELECT
    EXISTS (
        SELECT 1 FROM {{ raw }}
        WHERE regexp_full_match({{ raw_text }}, {{ number_like | literal }})
    )
    OR EXISTS (
        SELECT 1 FROM {{ anon }}
        WHERE regexp_matches({{ anon_text }}, '[*＊]|[xX]{2}$')
    ) AS may_hold
