-- One row per record that is in no match yet. Seats within a group are drawn, so that they say nothing about ids.
SELECT
    members.record,
    members.leader,
    row_number() OVER (PARTITION BY members.leader ORDER BY draw({{ seed }}, members.record)) - 1 AS seat
FROM {{ members }} AS members
ANTI JOIN {{ choices }} AS choices ON members.record = choices.{{ role }}
