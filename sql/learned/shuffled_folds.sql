-- As folds.sql, with each partner passed on to the record whose turn comes before. Turns are drawn at random.
SELECT
    own.* EXCLUDE (raw_record),
    neighbour.raw_record
FROM {{ folds }} AS own
LEFT JOIN {{ folds }} AS neighbour ON if(own.turn < {{ n_true }}, (own.turn + 1) % {{ n_true }}, NULL) = neighbour.turn
ORDER BY own.turn
