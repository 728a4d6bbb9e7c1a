-- A row is a point at which a sampled person was.
SELECT DISTINCT unnest(points) AS point  -- noqa: RF04
FROM {{ traces }}
WHERE is_sampled
