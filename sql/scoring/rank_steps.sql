-- One row per run of tied scores, as a step of a staircase that rises at `cut`.
SELECT
    {{ cell }} AS cell,
    cut,
    highest,
    level
FROM {{ runs }}
