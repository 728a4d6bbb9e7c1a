-- Two rows for each of the first true pairs of every fold, in turn: the pair, and its released record beside the RAW
-- record of the next one.
WITH chosen AS (
    SELECT *
    FROM {{ folds }}
    WHERE raw_record IS NOT NULL
    QUALIFY row_number() OVER (PARTITION BY fold ORDER BY turn) <= {{ most }}
),

neighboured AS (
    SELECT
        *,
        coalesce(lead(raw_record) OVER in_turn, first_value(raw_record) OVER in_turn) AS neighbour
    FROM chosen
    WINDOW in_turn AS (PARTITION BY fold ORDER BY turn)
),

pairs AS MATERIALIZED (
    SELECT
        record,
        turn,
        fold,
        unnest([TRUE, FALSE]) AS is_true,
        unnest([raw_record, neighbour]) AS raw_record
    FROM neighboured
),

raw_features AS (
    SELECT
        {% for name, value in features.raw.items() %}
        {{ value }} AS {{ name }},
        {% endfor %}
        record
    FROM {{ profiles.raw }}
    WHERE record IN (SELECT pairs.raw_record FROM pairs)
),

anon_features AS (
    SELECT
        {% for name, value in features.anon.items() %}
        {{ value }} AS {{ name }},
        {% endfor %}
        record
    FROM {{ profiles.anon }}
    WHERE record IN (SELECT pairs.record FROM pairs)
),

described AS (
    SELECT *
    FROM pairs
    INNER JOIN raw_features ON pairs.raw_record = raw_features.record
    INNER JOIN anon_features ON pairs.record = anon_features.record
)

SELECT
    {% for name, value in values.items() %}
    {{ value }} AS {{ name }},
    {% endfor %}
    fold,
    is_true
FROM described
ORDER BY turn, is_true
