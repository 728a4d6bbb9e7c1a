-- One row: the extremes of edit_matrix.sql.
SELECT * EXCLUDE (matrix) FROM {{ matrix }}
