-- The rows of folds.sql with the first turns, in one fold if that is given.
SELECT *
FROM {{ folds }}
WHERE turn < {{ size }} AND fold = coalesce({{ fold | literal }}, fold)
