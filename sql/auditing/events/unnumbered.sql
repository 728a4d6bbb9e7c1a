-- The events without their numbers, so that equal ones are equal rows.
SELECT * EXCLUDE (event_number)
FROM {{ events }}
