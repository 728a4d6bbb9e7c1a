-- One row: the expected number of records found in each number of guesses. The sums have a fixed order.
SELECT
    {% for k in guesses %}
    sum(if(better < {{ k }}, least(({{ k }} - better) / alike, 1), 0) ORDER BY better, alike) AS top_{{ k }},
    {% endfor %}
    count(*) AS n_records
FROM {{ standings }}
