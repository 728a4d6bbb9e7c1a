SELECT * FROM {{ release }}
WHERE NOT suffix({{ column | identifier }}, {{ mask | literal }})
