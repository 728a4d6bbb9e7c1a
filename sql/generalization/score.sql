-- The ANON record's score for a RAW record inside its regions, and 1 for any other.
SELECT if({{ test }}, {{ score }}::DOUBLE, 1)
