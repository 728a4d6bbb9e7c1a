-- As repeats.sql, for rows that are stored in the order of their labels.
SELECT count(*) FILTER (is_repeat) AS repeats
FROM (SELECT {{ label }} = lag({{ label }}) OVER () AS is_repeat FROM {{ rows }})
