-- One row per attacked record with a candidate: its group's summary, and the figures that follow from it.
-- `members` is given when groups hold several records, and `spread` when the search did not list every candidate.
WITH spread AS (
    SELECT
        summary.*,
        {{ "members.record" if members else "summary.probe" }} AS record,
        {% if spread %}
        {{ n_candidates }}::BIGINT AS n_candidates,
        sampled.sd,
        {% endif %}
        coalesce(summary.second_best - summary.best, 0) AS margin
    FROM {{ summary }} AS summary
    {% if spread %}
    INNER JOIN {{ spread }} AS sampled ON summary.probe = sampled.probe
    {% endif %}
    {% if members %}
    INNER JOIN {{ members }} AS members ON summary.probe = members.leader
    {% endif %}
)

SELECT
    *,
    CASE
        WHEN n_candidates = 1 THEN 'Infinity'::DOUBLE
        WHEN margin = 0 THEN 0
        -- A sample can miss the one candidate that stands out; the true sd is never below this.
        ELSE margin / greatest(sd, margin / sqrt(n_candidates))
    END AS eccentricity,
    if(better = 0, 1 / alike, 0) AS risk
FROM spread
