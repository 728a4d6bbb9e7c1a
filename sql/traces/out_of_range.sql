-- One row: how many coordinates lie off the globe, and whether the longitudes could be latitudes.
SELECT
    count(*) FILTER (abs({{ latitude }}) > 90) AS latitudes,
    count(*) FILTER (abs({{ longitude }}) > 180) AS longitudes,
    coalesce(max(abs({{ longitude }})), 0) <= 90 AS fits_swapped
FROM {{ table }}
