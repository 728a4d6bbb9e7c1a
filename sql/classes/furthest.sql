-- One row: the highest t among the classes.
SELECT max(t) AS t
FROM {{ distances }}
