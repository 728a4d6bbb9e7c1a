-- One row: the highest item number of either side.
SELECT greatest((SELECT max(item) FROM {{ raw }}), (SELECT max(item) FROM {{ anon }})) AS item
