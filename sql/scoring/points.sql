-- One row per record, in order: several features, from whichever tables hold them, as x0, x1, ...
WITH
{% for feature in features %}
part_{{ loop.index0 }} AS (
    SELECT
        record,
        {{ feature.value }} AS x{{ loop.index0 }}
    FROM {{ feature.table }}
){{ "," if not loop.last }}
{% endfor %}

SELECT *
FROM part_0
{% for i in range(1, features | length) %}
INNER JOIN part_{{ i }} USING (record) -- noqa: ST07
{% endfor %}
ORDER BY record
