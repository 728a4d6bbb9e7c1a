-- One row: how many lists hold something other than finite numbers.
SELECT count(*) FILTER (is_wordy) AS n_wordy
FROM {{ quantiles }}
