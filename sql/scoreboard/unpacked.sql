-- The long table that postings.sql packed.
SELECT
    * EXCLUDE ("keys", posting),
    unnest("keys") AS "key"
FROM {{ postings }}
