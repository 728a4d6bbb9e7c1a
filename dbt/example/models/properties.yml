version: 2

models:
  - name: masked_people
    data_tests:
      - reid_sql.k_anonymity:
          name: release_is_5_anonymous
          arguments:
            quasi_identifiers: [age, sex, zip]
            min_k: 5
      - reid_sql.l_diversity:
          name: diagnosis_is_3_diverse
          arguments:
            quasi_identifiers: [age, sex, zip]
            sensitive: diagnosis
            min_l: 3
      - reid_sql.unicity:
          name: few_records_are_unique
          arguments:
            quasi_identifiers: [age, sex, zip, diagnosis]
            max_unicity: 0.01

  - name: release_audit
    columns:
      - name: verdict
        data_tests:
          - accepted_values:
              name: audit_passes
              arguments:
                values: [PASS]
