-- One row per record of one side that is in a sampled pair, with its features.
SELECT
    {% for name, value in features.items() %}
    {{ value }} AS {{ name }},
    {% endfor %}
    record
FROM {{ records }}
WHERE record IN (SELECT pairs.{{ side }}_record FROM {{ pairs }} AS pairs)
