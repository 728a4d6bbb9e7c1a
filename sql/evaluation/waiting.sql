-- One row per attacked record that has no partner yet.
SELECT members.record
FROM {{ members }} AS members
SEMI JOIN {{ groups }} AS attacked ON members.leader = attacked.leader
ANTI JOIN {{ choices }} AS choices ON members.record = choices.record
