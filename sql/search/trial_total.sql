SELECT sum(n) AS n FROM {{ found }}
