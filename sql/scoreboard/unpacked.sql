-- The long table that postings.sql packed.
SELECT
    * EXCLUDE ("keys"),
    unnest("keys") AS "key"
FROM {{ postings }}
