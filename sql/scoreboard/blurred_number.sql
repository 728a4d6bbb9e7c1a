-- A number moved by up to `error` either way. `u` lies evenly between 0 and 1.
SELECT {{ value }}::DOUBLE + (2 * {{ u }} - 1) * {{ error | literal }}
