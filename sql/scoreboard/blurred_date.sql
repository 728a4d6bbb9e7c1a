-- A date moved by up to `error` whole days either way. `u` lies evenly between 0 and 1.
SELECT {{ value }} + floor({{ u }} * (2 * {{ error | int }} + 1))::INTEGER - {{ error | int }}
