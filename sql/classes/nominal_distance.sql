-- One row: the greatest total variation distance between a class's values and the whole table's, among `classes`.
-- The sums are of whole numbers, so their order cannot change the result.
WITH excesses AS (
    SELECT
        any_value(classes.n_known) AS n_known,
        sum(greatest(cells.n::BIGINT * {{ n_known }} - vals.n_value * classes.n_known, 0)) AS excess
    FROM {{ cells }} AS cells
    INNER JOIN {{ classes }} AS classes
        ON
            classes.n_known > 0
            {% for key in keys %}
            AND cells.{{ key }} IS NOT DISTINCT FROM classes.{{ key }}
            {% endfor %}
    INNER JOIN {{ values }} AS vals ON cells.secret = vals.secret
    GROUP BY classes.rowid
)

SELECT max(excess / (n_known * {{ n_known }})) AS t
FROM excesses
