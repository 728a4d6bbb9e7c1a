-- One row: how many coordinates lie off the globe.
SELECT
    count(*) FILTER (abs({{ latitude }}) > 90) AS latitudes,
    count(*) FILTER (abs({{ longitude }}) > 180) AS longitudes
FROM {{ table }}
