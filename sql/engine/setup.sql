-- Run once on every connection.
-- The linter takes the parameters of a macro for types.
-- noqa: disable=CP05
SET GLOBAL timezone = 'UTC';

-- Seeded draws. DuckDB's own hash() and random() change between versions.
-- mix is a bijection on 32-bit numbers; its products stay inside a BIGINT.
CREATE MACRO stir(x) AS (xor(x, x >> 16) * 73244475) & 4294967295;
CREATE MACRO fold(x) AS xor(x, x >> 16);
CREATE MACRO mix(x) AS fold(stir(stir(x::BIGINT & 4294967295)));
CREATE MACRO scatter(x, odd) AS (x::BIGINT & 4294967295) * odd;

-- A whole number below 2^32, as if drawn at random for each pair of whole numbers. Nest it for more keys.
-- One mix only: a macro is expanded once for each mention of its parameter, and long expansions are slow to plan.
CREATE MACRO draw(seed, item) AS mix(xor(scatter(seed + 40503, 2146121005), scatter(item, 1327217885)));

-- The same as a number strictly between 0 and 1.
CREATE MACRO uniform(seed, item) AS (draw(seed, item) + 0.5::DOUBLE) / 4294967296;

-- Two scores tie when they differ by at most `tolerance` of the larger, or by no more than rounding `noise`.
-- The scores that tie with y run from tie_low to tie_high. `larger` is several times quicker than greatest().
CREATE MACRO larger(x, y) AS if(x > y, x, y);
CREATE MACRO tie_high(y, tolerance, noise) AS y + larger(y * if(y > 0, tolerance / (1 - tolerance), -tolerance), noise);
CREATE MACRO tie_low(y, tolerance, noise) AS -tie_high(-y, tolerance, noise);
CREATE MACRO tied(x, y, tolerance, noise) AS x BETWEEN tie_low(y, tolerance, noise) AND tie_high(y, tolerance, noise);

-- No score that ties with x is further from it than this.
CREATE MACRO slack(x, tolerance, noise) AS larger(abs(x) * tolerance / (1 - tolerance), noise);
