-- A row is a person, as the release will show them. The id is kept for the audit, to say which guesses are right.
SELECT
    id,
    age // {{ var("age_band") }} * {{ var("age_band") }} AS age,
    sex,
    rpad(left(zip, {{ var("zip_digits") }}), 5, '*') AS zip,
    diagnosis
FROM {{ ref("people") }}
