-- One row: the least and the greatest sampling weight.
SELECT
    min({{ weight }}) AS lowest,
    max({{ weight }}) AS highest
FROM {{ table }}
