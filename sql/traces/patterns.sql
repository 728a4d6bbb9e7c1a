-- A row is one way to choose `n_known` positions out of `trace_length`, for the plan's rows that try every subset.
-- A choice grows one position at a time, and always leaves room for the rest.
WITH RECURSIVE choices AS (
    SELECT DISTINCT
        trace_length,
        n_known,
        []::BIGINT[] AS positions
    FROM {{ plan }}
    WHERE exhaustive
    UNION ALL
    SELECT
        trace_length,
        n_known,
        list_append(
            positions,
            unnest(generate_series(coalesce(positions[-1], 0) + 1, trace_length - n_known + len(positions) + 1))
        ) AS positions
    FROM choices
    WHERE len(positions) < n_known
)

SELECT *
FROM choices
WHERE len(positions) = n_known
