-- A number's rank within its table. Equal numbers share the lowest.
SELECT (rank() OVER (ORDER BY {{ number }}))::DOUBLE
