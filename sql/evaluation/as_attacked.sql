-- One row per listed pair, as an attacked record and a candidate.
SELECT
    {{ per }}_record AS record,
    {{ opposite }}_record AS partner,
    distance AS score
FROM {{ pairs }}
