# Every key of version 1. Users keep files like this one, so it must always open and pass: never edit it.
version: 1
title: Version 1
checks:
  - name: classes
    type: classes
    severity: error
    description: Every key of a classes check.
    dat: {path: people.duckdb, table: sample}
    quasi_identifiers: [age, sex]
    sensitive: [diagnosis]
    weight: w
    population:
      path: generalized.csv
      encoding: utf-8
      separator: ","
      quote: '"'
      header: 1
      names: [id, age, sex, zip, town, diagnosis]
      types: {zip: text}
      date_format: "%Y-%m-%d"
      decimal: "."
    missing: wildcard
    threshold: 0.2
    suda: true
    suda_max_size: 2
    row_number: id
    min_k: 1
    max_unicity: 1
    max_risk: 1
    max_mean_risk: 1
    max_share_above_threshold: 1
    min_l: 1
    min_l_entropy: 1
    max_t: 1
    min_k_map: 1
    max_marketer_risk: 1
    max_delta: 1

  - name: audit
    type: audit
    severity: warn
    raw: raw.csv
    anon: {path: generalized.xlsx, sheet: 1}
    row_number: [id, id]
    truth: truth.csv
    columns: [town]
    hierarchy: hierarchy.csv
    by: sex
    sample: all
    seed: 1
    max_success: 1

  - name: audit of items
    type: audit
    raw: ratings.csv
    anon: ratings.csv
    row_number: user
    item: film
    columns: [film]
    max_success: 1

  - name: audit of traces
    type: audit
    raw: visits.csv
    anon: visits.csv
    row_number: user
    place: antenna
    time: at
    columns: [antenna, at]
    max_success: 1

  - name: scoreboard
    type: scoreboard
    dat: ratings.csv
    id: user
    item: film
    targets: [stars, day]
    tolerance: {stars: 1.5, day: 30d}
    partial: exponential
    known: [2, 3]
    wrong: 1
    error: {day: 14d}
    skip_top: 5
    phi: 1.5
    max_individuals: 20
    seed: 1
    drop_incomplete: true
    max_identified: 1
    max_success: 1

  - name: unicity by coordinates
    type: unicity
    dat: visits.csv
    id: user
    place: antenna
    place_coordinates: antennas.csv
    time: at
    k: [1, 2]
    time_resolution: [1d]
    space_resolution: [2km]
    time_zone: Europe/Paris
    recorded_zone: UTC
    draw_from: events
    n_samples: 5
    max_individuals: 20
    seed: 1
    drop_incomplete: true
    max_unicity: 1
    max_success: 1

  - name: unicity by hierarchy
    type: unicity
    dat: raw.csv
    id: id
    place: town
    place_hierarchy: hierarchy.csv
    space_resolution: 2
    time: age
    time_unit: d
    time_resolution: 1w
    attributes: {income: 10000}
    k: 1
    max_unicity: 1

  - name: sql
    type: sql
    file: own.sql
    sources: {release: generalized.csv}
    values: {column: zip, mask: "***"}
    max_violations: 0
