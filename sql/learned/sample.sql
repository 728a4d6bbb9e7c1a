-- One row per sampled pair, in turn, with the values that a model is fitted to.
SELECT
    {% for name, value in values.items() %}
    {{ value }} AS {{ name }},
    {% endfor %}
    pairs.fold,
    pairs.is_true
FROM {{ pairs }} AS pairs
INNER JOIN {{ raw }} AS known ON pairs.raw_record = known.record
INNER JOIN {{ anon }} AS released ON pairs.anon_record = released.record
ORDER BY pairs.turn, pairs.is_true
