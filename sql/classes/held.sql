-- A row is a sensitive value in one of `classes`, with the number of records that hold it there.
SELECT
    classes.class_row,
    classes.n_known,
    cells.secret,
    cells.n::BIGINT AS n
FROM {{ cells }} AS cells
INNER JOIN {{ classes }} AS classes
    ON
        cells.secret IS NOT NULL
        {% for key in keys %}
        AND cells.{{ key }} IS NOT DISTINCT FROM classes.{{ key }}
        {% endfor %}
