-- One row: the cap on temporary files.
SELECT parse_formatted_bytes(current_setting('max_temp_directory_size')) AS n_bytes
