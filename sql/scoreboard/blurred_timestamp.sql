-- A timestamp moved by up to `error` seconds either way. `u` lies evenly between 0 and 1.
SELECT {{ value }} + to_microseconds(trunc((2 * {{ u }} - 1) * {{ error | literal }} * 1e6)::BIGINT)
