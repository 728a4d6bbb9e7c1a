-- At most one row: a mark that most values hold, when no list has a second item. It is likely the real separator.
SELECT marks.mark
FROM {{ listed }} AS listed
CROSS JOIN unnest({{ marks | literal }}) AS marks (mark)
WHERE (SELECT count(*) = count(DISTINCT record) FROM {{ listed }})
GROUP BY marks.mark
HAVING avg(contains(listed.value, marks.mark)::INTEGER) > 0.5
ORDER BY marks.mark DESC
LIMIT 1
