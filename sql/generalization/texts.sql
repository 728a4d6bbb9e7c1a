-- One row per label that is missing or matches the pattern.
SELECT
    label,
    text
FROM {{ labels }}
WHERE text IS NULL OR regexp_full_match(text, {{ pattern | literal }})
