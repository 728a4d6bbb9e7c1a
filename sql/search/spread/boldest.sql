-- The `size` attacked groups whose best candidate seems to stand out most.
SELECT summary.probe AS leader
FROM {{ summary }} AS summary
INNER JOIN {{ spread }} AS spread ON summary.probe = spread.probe
WHERE summary.second_best > summary.best
ORDER BY (summary.second_best - summary.best) / spread.sd DESC, summary.probe ASC
LIMIT {{ size }}
