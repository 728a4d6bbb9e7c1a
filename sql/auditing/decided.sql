-- As standings.sql, with the undecided records' figures taken from a search that counted whole ties.
WITH searched AS (
    {% for summary in summaries %}
    SELECT
        record,
        better,
        alike,
        risk
    FROM {{ summary }}
    {{ "UNION ALL" if not loop.last }}
    {% endfor %}
)

SELECT
    standings.record,
    if(standings.is_undecided, searched.better, standings.better) AS better,
    if(standings.is_undecided, searched.alike, standings.alike) AS alike,
    if(standings.is_undecided, searched.risk, standings.risk) AS risk,
    standings.confidence
FROM {{ standings }} AS standings
LEFT JOIN searched ON standings.record = searched.record
