-- One row for each of the largest groups of records. Among equals, the first.
SELECT
    leader,
    ({{ size }})::DOUBLE AS size
FROM {{ groups }}
ORDER BY size DESC, leader ASC
LIMIT {{ count }}
