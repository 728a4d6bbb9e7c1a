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
)

SELECT
    record AS anon_record,
    turn,
    fold,
    unnest([TRUE, FALSE]) AS is_true,
    unnest([raw_record, neighbour]) AS raw_record
FROM neighboured
