-- One row per attacked group whose best score is shared by several groups of candidates.
SELECT probe AS leader
FROM {{ summary }}
WHERE sole_leader IS NULL
