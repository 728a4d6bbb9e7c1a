-- As standings.sql, when the first guess is the assigned partner and later ones follow the record's own standings.
-- Equal released rows could trade partners at no cost, so each has an even chance at all of their partners.
-- A record keeps its confidence only if its partner is also its own best candidate.
WITH partners AS (
    SELECT
        released.row_key,
        choices.partner
    FROM {{ choices }} AS choices
    INNER JOIN {{ rows }} AS released ON choices.record = released.record
),

sizes AS (
    SELECT
        row_key,
        count(*) AS n
    FROM partners
    GROUP BY row_key
),

favourites AS (
    SELECT
        record,
        arg_min(members[1], score) AS candidate
    FROM {{ shortlists }}
    GROUP BY record
),

placed AS (
    SELECT
        standings.record,
        if(partners.partner IS NULL, standings.better + coalesce(sizes.n, 0), 0) AS better,
        if(partners.partner IS NULL, standings.alike, sizes.n) AS alike,
        if(choices.partner = favourites.candidate AND sizes.n = 1, standings.confidence, 0) AS confidence
    FROM {{ standings }} AS standings
    INNER JOIN {{ truth }} AS truth ON standings.record = truth.anon_record
    INNER JOIN {{ rows }} AS released ON standings.record = released.record
    INNER JOIN favourites ON standings.record = favourites.record
    LEFT JOIN {{ choices }} AS choices ON standings.record = choices.record
    LEFT JOIN sizes ON released.row_key = sizes.row_key
    LEFT JOIN partners ON released.row_key = partners.row_key AND truth.raw_record = partners.partner
)

SELECT
    *,
    if(better = 0, 1 / alike, 0) AS risk
FROM placed
