-- The square of `degrees` a side that a point lies in.
SELECT [round({{ latitude }} / {{ degrees | literal }}) + 0, round({{ longitude }} / {{ degrees | literal }}) + 0]
