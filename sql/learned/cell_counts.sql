-- One row per column, side and cell: its records, those of them that hold a number, and their items.
{% for profile in profiles %}
SELECT
    {{ loop.index0 }} AS number,
    is_raw_{{ loop.index0 }} AS is_raw,
    cell_{{ loop.index0 }} AS cell,
    count(*) AS n,
    count(plain_{{ loop.index0 }}) AS n_numbers,
    coalesce(sum(len(items_{{ loop.index0 }})), 0)::BIGINT AS n_items
FROM {{ profile }}
GROUP BY ALL
{{ "UNION ALL" if not loop.last }}
{% endfor %}
