-- A row is a row of the data. When two hashes collide, a lone row goes unmarked and is grouped like any other.
SELECT
    *,  -- noqa: AM04
    {{ fingerprint }} NOT IN (SELECT fingerprint FROM {{ shared }}) AS is_lone
FROM {{ table }}
