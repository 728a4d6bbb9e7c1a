LEFT JOIN (
    {{ rows | indent(4) }}
) AS {{ name }} ON {{ name }}.raw_key = {{ raw }} AND {{ name }}.anon_key = {{ anon }}
