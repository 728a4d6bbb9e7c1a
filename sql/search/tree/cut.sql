-- Items in Z-order, each with its `place` and the `parent` box that it goes into.
-- A cut between two neighbours is made when the smallest cell of the curve that holds both has over `size` items.
-- Boxes are then whole cells, which are compact, and small where the data is dense.
WITH differences AS (
    SELECT
        *,
        (row_number() OVER () - 1)::INTEGER AS place,
        xor(code, lag(code) OVER ()) AS step,
        xor(code, lag(code, {{ size }}) OVER ()) AS behind,
        xor(lag(code, {{ size // 2 }}) OVER (), lead(code, {{ size - size // 2 }}) OVER ()) AS around,
        xor(lag(code) OVER (), lead(code, {{ size }}) OVER ()) AS ahead
    FROM ({{ items }})
),

cuts AS (
    SELECT
        * EXCLUDE (step, behind, around, ahead),
        CASE
            WHEN step = 0 THEN place % {{ [size, 1] | max }} = 0 AND around = 0
            -- x is in the step's cell when it has no higher bit set than the step's highest.
            ELSE xor(behind, step) < step OR xor(around, step) < step OR xor(ahead, step) < step OR behind = 0
        END AS is_cut
    FROM differences
)

SELECT
    * EXCLUDE (is_cut),
    sum(if(is_cut, 1, 0)) OVER (ROWS UNBOUNDED PRECEDING)::INTEGER AS parent -- noqa: PRS, CP02
FROM cuts
