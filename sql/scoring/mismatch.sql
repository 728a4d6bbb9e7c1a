-- A fixed cost when two codes differ.
SELECT ({{ raw }} <> {{ anon }})::DOUBLE * {{ cost | literal }}
