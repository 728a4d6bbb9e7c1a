name: reid_sql_example
version: 0.1.0
config-version: 2
profile: reid_sql_example

flags:
  send_anonymous_usage_stats: false

vars:
  age_band: 30  # years. At 1, the release is risky.
  zip_digits: 2

models:
  reid_sql_example:
    +materialized: table
