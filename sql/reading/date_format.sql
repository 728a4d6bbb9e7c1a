-- One row, or an error if the format is not one that strptime knows.
SELECT try_strptime('', {{ date_format | literal }}) IS NULL AS is_null
