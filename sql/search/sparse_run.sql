-- The rows of sparse_asked.sql that belong to a slice.
SELECT *
FROM {{ asked }}
WHERE key BETWEEN {{ first }} AND {{ last }}
