-- A row is a subset of the columns, with the number of records that are unique on it. A subset with none has no row.
WITH uniques AS (
    {% include "classes/unique_on_subsets.sql" +%}
)

SELECT
    subset,
    count(*) AS n_unique
FROM uniques
GROUP BY subset
